import { CatalogService } from '@backstage/plugin-catalog-node';
import { Context } from '../context/Context';
import { entityHealth } from '../reading/entityHealth';
import { ApiRouter } from '../schema/createApiRouter';

export function entityRoutes(
  router: ApiRouter,
  { authorizer, reports }: Context,
  catalog: CatalogService,
): void {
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
}
