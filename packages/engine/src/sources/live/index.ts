export type {
  ClusterConnection,
  ClusterCredentials,
  KubeconfigContext,
} from './connection/ClusterConnection';
export * from './pending';
export type {
  AccessReport,
  ClusterWatch,
  LiveOptions,
  Reading,
  WatchOptions,
} from './types';
