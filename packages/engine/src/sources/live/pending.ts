import type { ClusterHealth } from '@cluster-health/backstage-plugin-cluster-health-common';
import {
  ClusterConnection,
  KubeconfigContext,
} from './connection/ClusterConnection';
import {
  AccessReport,
  ClusterWatch,
  LiveOptions,
  Reading,
  WatchOptions,
} from './types';

export declare function readKubeconfig(
  file?: string,
): Promise<KubeconfigContext[]>;
export declare function readKubeconfigContext(
  file?: string,
  context?: string,
): Promise<KubeconfigContext>;
export declare function watchCluster(
  connection: ClusterConnection,
  options: WatchOptions,
  onReading: (reading: Reading) => void,
): ClusterWatch;
export declare function diagnoseCluster(
  name: string,
  connection: ClusterConnection,
  options?: LiveOptions & { now?: number },
): Promise<ClusterHealth>;
export declare function snapshotCluster(
  connection: ClusterConnection,
  options?: LiveOptions,
): Promise<object>;
export declare function checkAccess(
  connection: ClusterConnection,
  options?: LiveOptions,
): Promise<AccessReport>;
