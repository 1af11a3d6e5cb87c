import {
  coreServices,
  createBackendModule,
} from '@backstage/backend-plugin-api';
import { catalogProcessingExtensionPoint } from '@backstage/plugin-catalog-node';
import { ClusterEntityProvider } from './ClusterEntityProvider';

/**
 * Registers each monitored cluster in the catalog, as a `kubernetes-cluster` Resource.
 *
 * @public
 */
export const catalogModuleClusterHealth = createBackendModule({
  pluginId: 'catalog',
  moduleId: 'cluster-health',
  register(env) {
    env.registerInit({
      deps: {
        auth: coreServices.auth,
        catalog: catalogProcessingExtensionPoint,
        config: coreServices.rootConfig,
        discovery: coreServices.discovery,
        logger: coreServices.logger,
        scheduler: coreServices.scheduler,
      },
      async init({ catalog, scheduler, ...services }) {
        const runner = scheduler.createScheduledTaskRunner({
          frequency: { minutes: 1 },
          initialDelay: { seconds: 10 },
          timeout: { minutes: 1 },
        });
        catalog.addEntityProvider(
          new ClusterEntityProvider({ ...services, runner }),
        );
      },
    });
  },
});
