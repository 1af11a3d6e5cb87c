import { Context } from '../Context';
import { ApiRouter } from '../schema/createApiRouter';
import { fleetFaults } from '../reading/fleetFaults';
import { operatorMatrix } from '../reading/operatorMatrix';

export function fleetRoutes(
  router: ApiRouter,
  { authorizer, reports, clusters }: Context,
): void {
  router.get('/fleet/faults', async (request, response) => {
    const visible = await reports.visible(await authorizer.forRequest(request));
    response.json(fleetFaults(visible));
  });

  router.get('/fleet/operators', async (request, response) => {
    const access = await authorizer.forRequest(request);
    access.requireSomewhere('details');
    const readable = (await reports.overview()).filter(each =>
      access.may('details', each.cluster),
    );
    response.json(
      operatorMatrix(readable, await clusters.documents('operators')),
    );
  });
}
