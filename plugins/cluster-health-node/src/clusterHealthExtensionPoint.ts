import { createExtensionPoint } from '@backstage/backend-plugin-api';
import { ClusterSupplier } from './ClusterSupplier';
import { CustomCheck } from './CustomCheck';

/** @public */
export interface ClusterHealthExtensionPoint {
  addCheck(check: CustomCheck): void;
  addClusterSupplier(supplier: ClusterSupplier): void;
}

/**
 * Adds a team's own checks and sources of clusters.
 *
 * @public
 */
export const clusterHealthExtensionPoint =
  createExtensionPoint<ClusterHealthExtensionPoint>({ id: 'cluster-health' });
