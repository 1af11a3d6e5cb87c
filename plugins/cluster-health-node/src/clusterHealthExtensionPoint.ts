import { createExtensionPoint } from '@backstage/backend-plugin-api';
import { ClusterSupplier } from './ClusterSupplier';
import { CustomCheck } from './CustomCheck';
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
