export { LARGE_CLUSTER, scaled, TYPICAL_CLUSTER } from './ClusterSize';
export type { ClusterSize } from './ClusterSize';
export { Simulator } from './Simulator';
