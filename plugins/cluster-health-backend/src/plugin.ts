import { createBackendPlugin } from '@backstage/backend-plugin-api';
import { clusterHealthExtensionPoint } from '@cluster-health/backstage-plugin-cluster-health-node';
import { registerActions } from './actions/registerActions';
import { createContext } from './context/Context';
import { Extensions } from './extensions/Extensions';
import { registerMetrics } from './metrics/registerMetrics';
import { createRouter } from './routes/createRouter';
import { scheduleNotifications } from './scheduleNotifications';
import { scheduleRetention } from './scheduleRetention';
import { serviceRefs } from './services/Services';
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
      deps: serviceRefs,
      async init(services) {
        const context = await createContext(services, extensions);
        const monitor = await Monitor.create(context);
        services.httpRouter.use(createRouter(context));
        registerActions(context);
        registerMetrics(context);
        await scheduleRetention(context);
        services.lifecycle.addStartupHook(() => monitor.start());
        services.lifecycle.addShutdownHook(() => monitor.stop());
        scheduleNotifications(context);
      },
    });
  },
});
