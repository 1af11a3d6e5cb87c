import { ClusterView } from '../core/ClusterView';
import { nameOfKind } from '../core/Kind';
import { isoTime } from '../core/time';
import { ClusterConnection } from '../sources/live/connection/ClusterConnection';
import { readOnce } from './readOnce';
import { LiveOptions, Snapshot } from './types';

/**
 * A cluster's trimmed state, as a Kubernetes List that `diagnoseInput` reads
 * once it is written as JSON. It holds no log, nor other output of containers. Throws if the cluster cannot be read.
 *
 * @public
 */
export async function snapshotCluster(
  connection: ClusterConnection,
  options: LiveOptions = {},
): Promise<Snapshot> {
  const { state, now, read } = await readOnce(connection, {
    ...options,
    podLogs: false,
  });
  const view = new ClusterView(state, now);
  return {
    apiVersion: 'v1',
    kind: 'List',
    clusterHealth: {
      version: 1,
      capturedAt: isoTime(now),
      read: read
        .filter(query => !query.fields)
        .map(query => ({ ...query, ...nameOfKind(query.kind) })),
      coverage: [...state.coverage.values()],
      probes: state.probes,
    },
    items: view.kindsAtHand.flatMap(kind =>
      view.known(kind).map(({ output: _, ...object }) => object),
    ),
  };
}
