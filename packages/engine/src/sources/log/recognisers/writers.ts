/** A bit for each kind of component that may have written a record. */
const [ETCD, API_SERVER, KUBELET, OLM, APPROVER, CONTROLLER] = [
  1, 2, 4, 8, 16, 32,
];
export const WRITER_KINDS = 6;
export const ANY_WRITER = 2 ** WRITER_KINDS - 1;

/** Phrases and source files that only some components' logs hold. */
// prettier-ignore
const SIGNS: [writers: number, phrases: string[]][] = [
  [ETCD, ['"caller":"etcdserver/', '"caller":"mvcc/', '"caller":"etcdhttp/', '"caller":"rafthttp/', '"caller":"txn/', '"caller":"wal/', '"logger":"raft"', ' | etcdserver: ', ' | mvcc: ', ' | rafthttp: ']],
  [API_SERVER, ['quota admission added', 'Adding GroupVersion', 'allocated clusterIPs', 'ClusterIP allocator', 'AggregationController', 'loading OpenAPI spec', 'available_controller.go', 'Failed calling webhook, failing', ' cacher.go:', 'external host was not']],
  [KUBELET, [' kubelet.go:', 'kubelet_node_status', 'pod_workers.go', 'SyncLoop', 'Observed pod startup', 'available for the kubelet']],
  [OLM, ['queueinformer_operator', 'state.State=', 'resolving sources', 'install strategy', 'ip=install-', 'operator ready']],
  [APPROVER, ['Reconciling CSR', 'csr_check.go', 'syncing CSR', 'kubelet-serving CSR', 'CSR not authorized']],
  [CONTROLLER, ['Successfully bound pod', 'garbagecollector.go', 'replica_set.go', 'controllermanager.go']],
  [OLM | APPROVER | CONTROLLER, ['leaderelection.go', 'Reconciler error', 'Starting EventSource']],
];

/** What a process says as it starts. */
const START_UP = [
  'external host was not',
  'Golang settings',
  '"msg":"Running: "',
  'starting an etcd server',
  'Kubelet version',
  'tarting manager',
  'Neither --kubeconfig',
  'Generated self-signed cert',
  'ttempting to acquire leader lease',
];

/** Groups of phrases for a `TriggerIndex`, whose answer the functions below take. */
export const WRITER_TRIGGERS = [START_UP, ...SIGNS.map(each => each[1])];

export function isStartUp(signs: number): boolean {
  return (signs & 1) !== 0;
}

/** The components that may have written a record. */
export function writersOf(signs: number, isKlog: boolean): number {
  let writers = isKlog ? ANY_WRITER & ~ETCD : ANY_WRITER;
  for (let index = 0; signs >>> (index + 1); index++) {
    if (signs & (2 << index)) writers &= SIGNS[index][0];
  }
  return writers || ANY_WRITER;
}
