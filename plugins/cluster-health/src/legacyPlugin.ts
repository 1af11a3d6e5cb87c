import {
  createComponentExtension,
  createPlugin,
  createRoutableExtension,
} from '@backstage/core-plugin-api';
import { createCardExtension } from '@backstage/plugin-home-react';
import { clusterHealthApiFactory } from './api/clusterHealthApiFactory';
import { homePageCard } from './homePageCard';
import { rootRouteRef } from './routes';

/**
 * The plugin for the legacy frontend system.
 *
 * @public
 */
export const clusterHealthPlugin = createPlugin({
  id: 'cluster-health',
  apis: [clusterHealthApiFactory],
  routes: { root: rootRouteRef },
});

/**
 * All of the plugin's pages. Mount it at `/cluster-health`, where
 * notifications link to.
 *
 * @public
 */
export const ClusterHealthPage: () => JSX.Element = clusterHealthPlugin.provide(
  createRoutableExtension({
    name: 'ClusterHealthPage',
    mountPoint: rootRouteRef,
    component: () => import('./components/LegacyPage').then(m => m.LegacyPage),
  }),
);

/**
 * For an entity's overview: a cluster's card, or whether the platform affects
 * the entity. It shows nothing on a service that is linked to no cluster.
 *
 * @public
 */
export const EntityClusterHealthCard: () => JSX.Element =
  clusterHealthPlugin.provide(
    createComponentExtension({
      name: 'EntityClusterHealthCard',
      component: {
        lazy: () =>
          import('./components/entity/EntityCard').then(m => m.EntityCard),
      },
    }),
  );

/**
 * An entity's Health tab: the cluster that it stands for, or the incidents
 * that affect it.
 *
 * @public
 */
export const EntityClusterHealthContent: () => JSX.Element =
  clusterHealthPlugin.provide(
    createComponentExtension({
      name: 'EntityClusterHealthContent',
      component: {
        lazy: () =>
          import('./components/entity/EntityContent').then(
            m => m.EntityContent,
          ),
      },
    }),
  );

/**
 * For the home page: the user's own clusters, and whether the platform affects
 * their services.
 *
 * @public
 */
export const HomePageClusterHealthCard: (props: {
  title?: string;
}) => JSX.Element = clusterHealthPlugin.provide(
  createCardExtension(homePageCard),
);
