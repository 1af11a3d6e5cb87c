import { isKlog } from '../headers';
import { TriggerIndex } from '../TriggerIndex';

/** A bit for each kind of component that may have written a record. */
const [ETCD, API_SERVER, KUBELET, OLM, APPROVER, CONTROLLER] = [
  1, 2, 4, 8, 16, 32,
];
export const WRITER_KINDS = 6;
export const ANY_WRITER = 2 ** WRITER_KINDS - 1;

/** Phrases and source files that only some components' logs hold. */
// prettier-ignore
const SIGNS: [writers: number, phrases: string[]][] = [
  [ETCD, ['"etcdserver/', '"mvcc/index', '"mvcc/kvstore', '"etcdhttp/', '"rafthttp/', 'txn/util.go', 'wal/wal.go', '":"raft"', ' | etcdserver: ', ' | mvcc: ', ' | rafthttp: ']],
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
  '"Running: "',
  'starting an etcd server',
  'Kubelet version',
  'tarting manager',
  'Neither --kubeconfig',
  'Generated self-signed cert',
  'ttempting to acquire leader lease',
];

export interface Authorship {
  /** The kinds of component that may have written the record. */
  writers: number;
  startsUp: boolean;
}

let index: TriggerIndex | undefined;

export function authorshipOf(text: string): Authorship {
  index ??= new TriggerIndex([...SIGNS.map(each => each[1]), START_UP]);
  const found = index.match(text);
  const writers = SIGNS.reduce(
    (possible, [kinds], bit) =>
      found & (1 << bit) ? possible & kinds : possible,
    isKlog(text) ? ANY_WRITER & ~ETCD : ANY_WRITER,
  );
  return {
    writers: writers || ANY_WRITER,
    startsUp: found >>> SIGNS.length !== 0,
  };
}
