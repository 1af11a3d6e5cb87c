/**
 * Cluster health cards, incidents and runbooks. The default export is the
 * plugin for the new frontend system; the named ones serve the legacy system.
 *
 * @packageDocumentation
 */

export { plugin as default } from './plugin';
export { clusterHealthTranslationRef } from './clusterHealthTranslationRef';
export { ClusterHealthIcon } from './components/ClusterHealthIcon';
export { isClusterHealthAvailable, isKubernetesCluster } from './entityFilters';
export {
  ClusterHealthPage,
  clusterHealthPlugin,
  EntityClusterHealthCard,
  EntityClusterHealthContent,
  HomePageClusterHealthCard,
} from './legacyPlugin';
