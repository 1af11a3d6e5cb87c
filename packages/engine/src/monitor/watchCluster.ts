import { ClusterConnection } from '../sources/live/connection/ClusterConnection';
import { ClusterWatcher } from './ClusterWatcher';
import { ClusterWatch, Reading, WatchOptions } from './types';

/**
 * Keeps a cluster's verdict current until it is stopped, recovering from every
 * fault by itself. `onReading` is called once the cluster has been read or has
 * failed, and then only when something changed; a lease's renewal is no change.
 *
 * @public
 */
export function watchCluster(
  connection: ClusterConnection,
  options: WatchOptions,
  onReading: (reading: Reading) => void,
): ClusterWatch {
  const watcher = new ClusterWatcher(connection, options, onReading);
  void watcher.start();
  return watcher;
}
