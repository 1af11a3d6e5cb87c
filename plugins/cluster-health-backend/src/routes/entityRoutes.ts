import { CatalogService } from '@backstage/plugin-catalog-node';
import { Router } from 'express';
import PromiseRouter from 'express-promise-router';
import { entityHealth } from '../catalog/entityHealth';
import { Context } from '../Context';

export function entityRoutes(
  { authorizer, reports }: Context,
  catalog: CatalogService,
): Router {
  const router = PromiseRouter();

  router.get('/entities/:kind/:namespace/:name', async (request, response) => {
    const access = await authorizer.forRequest(request);
    const { kind, namespace, name } = request.params;
    response.json(
      await entityHealth({ catalog, reports }, access, {
        kind,
        namespace,
        name,
      }),
    );
  });

  return router;
}
