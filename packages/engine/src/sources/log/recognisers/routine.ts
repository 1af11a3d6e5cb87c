import { WRITER } from '../../../model/logs/logObjects';
import { progress, Recogniser } from '../../../model/logs/Recogniser';
import { TriggerIndex } from '../TriggerIndex';

/** What the components that the checks know say when all is well. */
const ROUTINE = [
  // The API server
  'Adding GroupVersion',
  'quota admission added evaluator',
  'allocated clusterIPs',
  'ClusterIP allocator',
  'OpenAPI AggregationController',
  'required revision has been compacted',
  '(total time: ',
  // Controllers and the scheduler
  'aiting for caches to sync',
  'Starting EventSource',
  'Starting Controller',
  'tarting workers',
  'Finished syncing',
  'Successfully bound pod',
  'Event occurred',
  'Event(v1.ObjectReference',
  'acquire lease',
  'became leader',
  'denied the request',
  // The kubelet
  'SyncLoop',
  'Started kubelet',
  'operationExecutor.',
  'Observed pod startup duration',
  // etcd
  'compact tree index',
  'finished scheduled compaction',
  'store.index: compact',
  'ready to serve client requests',
  'saved snapshot',
  // Approvers and OLM
  'Reconciling CSR',
  'operator ready',
  'install strategy',
  'resolving sources',
  'v1alpha1.Subscription',
  'catalog polling result',
  'state.State=',
  'sync catalogsource',
  'ClusterExtension',
  'ClusterCatalog',
];

let index: TriggerIndex | undefined;

export function isRoutine(text: string): boolean {
  index ??= new TriggerIndex([ROUTINE]);
  return index.match(text) !== 0;
}

/** Steps of a start-up that show earlier trouble to be over. */
export const milestones: Recogniser = {
  triggers: [
    'aches are synced',
    'Caches populated',
    'Starting workers',
    'Serving securely',
  ],
  read: record =>
    progress(
      record.has('Serving securely') ? 'serving' : 'caches-synced',
      WRITER,
    ),
};
