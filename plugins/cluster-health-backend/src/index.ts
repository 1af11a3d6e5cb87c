/**
 * Backend of the Cluster Health plugin.
 *
 * @packageDocumentation
 */

export { catalogModuleClusterHealth } from './catalog/catalogModuleClusterHealth';
export {
  clusterHealthConditions,
  createClusterHealthConditionalDecision,
} from './permissions/rules';
export { clusterHealthPlugin as default } from './plugin';
export { searchModuleClusterHealth } from './search/searchModuleClusterHealth';
