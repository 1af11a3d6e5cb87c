import {
  ApiBlueprint,
  createFrontendPlugin,
  PageBlueprint,
} from '@backstage/frontend-plugin-api';
import {
  EntityCardBlueprint,
  EntityContentBlueprint,
} from '@backstage/plugin-catalog-react/alpha';
import { clusterHealthApiFactory } from './api/clusterHealthApiFactory';
import { ClusterHealthIcon } from './components/ClusterHealthIcon';
import { isClusterHealthAvailable, mayRelyOnCluster } from './entityFilters';
import { rootRouteRef } from './routes';

const api = ApiBlueprint.make({
  params: defineParams => defineParams(clusterHealthApiFactory),
});

const page = PageBlueprint.make({
  params: {
    path: '/cluster-health',
    routeRef: rootRouteRef,
    // Older portals take only a string here; the extension's `title` setting replaces it.
    title: 'Cluster health',
    icon: <ClusterHealthIcon fontSize="inherit" />,
    loader: () =>
      import('./components/Router').then(m => (
        <main>
          <m.Router />
        </main>
      )),
  },
});

const entityCard = EntityCardBlueprint.make({
  params: {
    filter: mayRelyOnCluster,
    loader: () =>
      import('./components/entity/EntityCard').then(m => <m.EntityCard />),
  },
});

const entityContent = EntityContentBlueprint.make({
  params: {
    path: '/health',
    title: 'Health',
    filter: isClusterHealthAvailable,
    loader: () =>
      import('./components/entity/EntityContent').then(m => (
        <m.EntityContent />
      )),
  },
});

/**
 * The plugin for the new frontend system.
 *
 * @public
 */
export const plugin = createFrontendPlugin({
  pluginId: 'cluster-health',
  routes: { root: rootRouteRef },
  extensions: [api, page, entityCard, entityContent],
});
