/**
 * Backend of the Cluster Health plugin.
 *
 * @packageDocumentation
 */

export {
  clusterHealthConditions,
  createClusterHealthConditionalDecision,
} from './permissions/rules';
export { clusterHealthPlugin as default } from './plugin';
