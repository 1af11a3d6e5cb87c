import {
  coreServices,
  createBackendPlugin,
} from '@backstage/backend-plugin-api';
import {
  actionsRegistryServiceRef,
  metricsServiceRef,
} from '@backstage/backend-plugin-api/alpha';
import { catalogServiceRef } from '@backstage/plugin-catalog-node';
import { notificationService } from '@backstage/plugin-notifications-node';
import { signalsServiceRef } from '@backstage/plugin-signals-node';
import { clusterHealthExtensionPoint } from '@cluster-health/backstage-plugin-cluster-health-node';
import { registerActions } from './actions/registerActions';
import { createContext } from './context/Context';
import { Extensions } from './extensions/Extensions';
import { registerMetrics } from './metrics/registerMetrics';
import { createRouter } from './routes/createRouter';
import { scheduleNotifications } from './scheduleNotifications';
import { scheduleRetention } from './scheduleRetention';
import { Monitor } from './watching/Monitor';

/**
 * Watches the portal's clusters, and serves their health.
 *
 * @public
 */
export const clusterHealthPlugin = createBackendPlugin({
  pluginId: 'cluster-health',
  register(env) {
    const extensions = new Extensions();
    env.registerExtensionPoint(clusterHealthExtensionPoint, extensions);

    env.registerInit({
      deps: {
        actions: actionsRegistryServiceRef,
        auditor: coreServices.auditor,
        auth: coreServices.auth,
        catalog: catalogServiceRef,
        config: coreServices.rootConfig,
        database: coreServices.database,
        discovery: coreServices.discovery,
        httpAuth: coreServices.httpAuth,
        httpRouter: coreServices.httpRouter,
        lifecycle: coreServices.lifecycle,
        logger: coreServices.logger,
        metrics: metricsServiceRef,
        notifications: notificationService,
        permissions: coreServices.permissions,
        permissionsRegistry: coreServices.permissionsRegistry,
        scheduler: coreServices.scheduler,
        signals: signalsServiceRef,
      },
      async init(services) {
        const context = await createContext(services, extensions);
        const monitor = await Monitor.create(context, services);
        services.httpRouter.use(createRouter(context, services));
        registerActions(services.actions, context);
        registerMetrics(services.metrics, context);
        await scheduleRetention(services.scheduler, context);
        services.lifecycle.addStartupHook(() => monitor.start());
        services.lifecycle.addShutdownHook(() => monitor.stop());
        scheduleNotifications(context, services);
      },
    });
  },
});
