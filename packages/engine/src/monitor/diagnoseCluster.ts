import type { ClusterHealth } from '@cluster-health/backstage-plugin-cluster-health-common';
import { ClusterConnection } from '../sources/live/connection/ClusterConnection';
import { asReadError } from '../sources/live/connection/ReadError';
import { toClusterHealth, unreadableCluster } from './clusterHealth';
import { readOnce } from './readOnce';
import { LiveOptions } from './types';

/**
 * Reads a cluster once and judges it, by its own clock unless `now` (in ms) is
 * given. Never throws: a cluster that cannot be read is `unknown`, with the reason.
 *
 * @public
 */
export async function diagnoseCluster(
  name: string,
  connection: ClusterConnection,
  options: LiveOptions & { now?: number } = {},
): Promise<ClusterHealth> {
  try {
    const { judgement, now } = await readOnce(connection, options);
    return toClusterHealth(name, judgement, now, options);
  } catch (error) {
    return unreadableCluster(name, asReadError(error).message);
  }
}
