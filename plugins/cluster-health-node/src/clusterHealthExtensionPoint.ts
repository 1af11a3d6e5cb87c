import { createExtensionPoint } from '@backstage/backend-plugin-api';
import { CustomCheck } from '@cluster-health/engine';
import { ClusterSupplier } from './ClusterSupplier';
import { Notifier } from './Notifier';

/** @public */
export interface ClusterHealthExtensionPoint {
  addCheck(check: CustomCheck): void;
  addClusterSupplier(supplier: ClusterSupplier): void;
  addNotifier(notifier: Notifier): void;
}

/**
 * Adds a team's own checks, sources of clusters and notifiers.
 *
 * @public
 */
export const clusterHealthExtensionPoint =
  createExtensionPoint<ClusterHealthExtensionPoint>({ id: 'cluster-health' });
