import { Context } from '../context/Context';
import { entityHealth } from '../reading/entityHealth';
import { fleetFaults } from '../reading/fleetFaults';
import { operatorMatrix } from '../reading/operatorMatrix';
import { ApiRouter } from '../schema/createApiRouter';

/** The views that span clusters. */
export function fleetRoutes(router: ApiRouter, context: Context): void {
  const { authorizer, extensions } = context;

  router.get('/fleet/faults', async (request, response) => {
    const access = await authorizer.forRequest(request);
    response.json(await fleetFaults(context, extensions.runbooks, access));
  });

  router.get('/fleet/operators', async (request, response) => {
    const access = await authorizer.forRequest(request);
    response.json(await operatorMatrix(context, access));
  });

  router.get('/entities/:kind/:namespace/:name', async (request, response) => {
    const access = await authorizer.forRequest(request);
    const { kind, namespace, name } = request.params;
    response.json(
      await entityHealth(context, access, { kind, namespace, name }),
    );
  });
}
