/**
 * Extension points of the Cluster Health backend.
 *
 * @packageDocumentation
 */

export type * from './ClusterSupplier';
export type * from './CustomCheck';
export type * from './Notifier';
export * from './clusterHealthExtensionPoint';
