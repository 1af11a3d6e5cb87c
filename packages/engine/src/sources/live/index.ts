export { checkAccess } from './checkAccess';
export type {
  ClusterConnection,
  ClusterCredentials,
  KubeconfigContext,
} from './connection/ClusterConnection';
export { diagnoseCluster } from './diagnoseCluster';
export {
  readKubeconfig,
  readKubeconfigContext,
} from './kubeconfig/readKubeconfig';
export { snapshotCluster } from './snapshotCluster';
export type {
  AccessReport,
  ClusterWatch,
  LiveOptions,
  Reading,
  Snapshot,
  WatchOptions,
} from './types';
export { watchCluster } from './watchCluster';
