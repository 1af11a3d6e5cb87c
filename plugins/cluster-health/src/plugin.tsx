import {
  ApiBlueprint,
  createFrontendPlugin,
  PageBlueprint,
} from '@backstage/frontend-plugin-api';
import {
  EntityCardBlueprint,
  EntityContentBlueprint,
} from '@backstage/plugin-catalog-react/alpha';
import { HomePageWidgetBlueprint } from '@backstage/plugin-home-react/alpha';
import { SearchFilterResultTypeBlueprint } from '@backstage/plugin-search-react/alpha';
import { clusterHealthApiFactory } from './api/clusterHealthApiFactory';
import { ClusterHealthIcon } from './components/ClusterHealthIcon';
import { isClusterHealthAvailable, mayRelyOnCluster } from './entityFilters';
import { homePageCard } from './homePageCard';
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

const homePageWidget = HomePageWidgetBlueprint.make({ params: homePageCard });

const fleetResults = SearchFilterResultTypeBlueprint.make({
  params: {
    value: 'cluster-health',
    name: 'Clusters and incidents',
    icon: <ClusterHealthIcon />,
  },
});

const runbookResults = SearchFilterResultTypeBlueprint.make({
  name: 'runbooks',
  params: {
    value: 'cluster-health-runbooks',
    name: 'Cluster runbooks',
    icon: <ClusterHealthIcon />,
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
  extensions: [
    api,
    page,
    entityCard,
    entityContent,
    homePageWidget,
    fleetResults,
    runbookResults,
  ],
});
