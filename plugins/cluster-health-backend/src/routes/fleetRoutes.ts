import { Context } from '../context/Context';
import { fleetFaults } from '../reading/fleetFaults';
import { operatorMatrix } from '../reading/operatorMatrix';
import { ApiRouter } from '../schema/createApiRouter';

export function fleetRoutes(
  router: ApiRouter,
  { authorizer, reports, clusters, incidents, extensions }: Context,
): void {
  router.get('/fleet/faults', async (request, response) => {
    const access = await authorizer.forRequest(request);
    const visible = await reports.visible(access);
    const fingerprints = await incidents.openFingerprints();
    response.json(
      fleetFaults(visible, {
        access,
        fingerprints,
        runbooks: extensions.runbooks,
      }),
    );
  });

  router.get('/fleet/operators', async (request, response) => {
    const access = await authorizer.forRequest(request);
    access.requireSomewhere('details');
    const [visible, operatorsOf, coverageOf] = await Promise.all([
      reports.visible(access),
      clusters.documents('operators'),
      clusters.documents('coverage'),
    ]);
    response.json(operatorMatrix(visible, { access, operatorsOf, coverageOf }));
  });
}
