import {
  coreServices,
  createBackendModule,
} from '@backstage/backend-plugin-api';
import { clusterHealthExtensionPoint } from '@cluster-health/backstage-plugin-cluster-health-node';
import { hasRealClusters } from './configuredClusters';
import { exampleFleet } from './exampleFleet';

/** Supplies the example fleet, unless real clusters are configured. */
export const exampleFleetModule = createBackendModule({
  pluginId: 'cluster-health',
  moduleId: 'example-fleet',
  register(env) {
    env.registerInit({
      deps: {
        config: coreServices.rootConfig,
        clusterHealth: clusterHealthExtensionPoint,
      },
      async init({ config, clusterHealth }) {
        const clusters = exampleFleet(Date.now());
        clusterHealth.addClusterSupplier({
          id: 'examples',
          getClusters: async () => (hasRealClusters(config) ? [] : clusters),
        });
      },
    });
  },
});
