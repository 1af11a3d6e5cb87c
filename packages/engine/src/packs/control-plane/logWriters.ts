import { LogWriter } from '../../core/LogWriter';

// prettier-ignore
export const apiServerLog: LogWriter = {
  phrases: ['quota admission added', 'Adding GroupVersion', 'allocated clusterIPs', 'ClusterIP allocator', 'AggregationController', 'loading OpenAPI spec', 'available_controller.go', 'Failed calling webhook, failing', ' cacher.go:', 'external host was not'],
  startUp: ['external host was not'],
  routine: [
    'Adding GroupVersion',
    'quota admission added evaluator',
    'allocated clusterIPs',
    'ClusterIP allocator',
    'OpenAPI AggregationController',
    'required revision has been compacted',
    '(total time: ',
  ],
  noise: [/(?:not an metav1.Status|unable to write a (?:fallback )?JSON response|[Pp]ost-timeout activity|watch chan error|Unable to authenticate the request|Failed to make webhook authorizer request).{0,300}context canceled/, /Error removing old endpoints|Found stale data, removed previous endpoints|Unable to remove (?:old )?endpoints from kubernetes|SHOULD NOT HAPPEN\] failed to update managedFields/],
  passing: [
    /Handler timeout|[Tt]imeout or abort while handling|[Pp]ost-timeout activity|not an metav1.Status: .{0,100}deadline ?[Ee]xceeded/,
    /Unable to authenticate the request|error resolving [\w-]+\/[\w-]+: |Failed to download discovery for/,
  ],
};

// prettier-ignore
export const etcdLog: LogWriter = {
  phrases: ['"etcdserver/', '"mvcc/index', '"mvcc/kvstore', '"etcdhttp/', '"rafthttp/', 'txn/util.go', 'wal/wal.go', '":"raft"', ' | etcdserver: ', ' | mvcc: ', ' | rafthttp: '],
  neverKlog: true,
  startUp: ['"Running: "', 'starting an etcd server'],
  routine: ['compact tree index', 'finished scheduled compaction', 'store.index: compact', 'ready to serve client requests', 'saved snapshot'],
  noise: [/rejected connection.{0,300}EOF/, /failed to revoke.{0,200}lease not found/],
  passing: [/not supported for learner|failed to dial \w+ on stream/],
  failures: [/dropped (?:internal )?Raft message|clock drift|ID mismatch/],
};
