import { Context } from '../context/Context';
import { entityHealth } from '../reading/entityHealth';
import { fleetExpiries } from '../reading/fleetExpiries';
import { fleetFaults } from '../reading/fleetFaults';
import { fleetUpgrades } from '../reading/fleetUpgrades';
import { operatorMatrix } from '../reading/operatorMatrix';
import { ownedHealth } from '../reading/ownedHealth';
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

  router.get('/fleet/expiries', async (request, response) => {
    const access = await authorizer.forRequest(request);
    response.json(await fleetExpiries(context, access, request.query));
  });

  router.get('/fleet/upgrades', async (request, response) => {
    const access = await authorizer.forRequest(request);
    response.json(await fleetUpgrades(context, access, request.query));
  });

  router.get('/owned', async (request, response) => {
    const access = await authorizer.forRequest(request);
    response.json(await ownedHealth(context, access));
  });

  router.get('/entities/:kind/:namespace/:name', async (request, response) => {
    const access = await authorizer.forRequest(request);
    const { kind, namespace, name } = request.params;
    response.json(
      await entityHealth(context, access, { kind, namespace, name }),
    );
  });
}
