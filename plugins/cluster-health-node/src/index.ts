/**
 * Extension points of the Cluster Health backend.
 *
 * @packageDocumentation
 */

export type {
  ClusterObject,
  ClusterReader,
  CustomCheck,
  CustomFinding,
  CustomResource,
  ObjectCondition,
  ReadableKind,
} from '@cluster-health/engine';
export { tryCheck } from '@cluster-health/engine';
export type * from './ClusterSupplier';
export type * from './Notifier';
export * from './clusterHealthExtensionPoint';
