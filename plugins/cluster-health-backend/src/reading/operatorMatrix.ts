import { OperatorMatrix } from '@cluster-health/backstage-plugin-cluster-health-common';
import { Documents } from '../database/ClusterQueries';
import { groupBy } from '../util/groupBy';
import { ClusterOverview } from './ClusterReports';

/** On a stale cluster an operator keeps its last known version, and its state is `Unknown`. */
export function operatorMatrix(
  clusters: readonly ClusterOverview[],
  operatorsOf: ReadonlyMap<string, Documents['operators']>,
): OperatorMatrix {
  const installs = clusters.flatMap(({ summary: { name, stale } }) =>
    (operatorsOf.get(name) ?? []).map(row => ({
      ...row,
      cluster: name,
      state: stale ? 'Unknown' : row.state,
    })),
  );
  return {
    clusters: clusters.map(each => each.cluster.name),
    operators: [...groupBy(installs, each => each.operator)]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([operator, rows]) => ({
        operator,
        installs: rows.map(({ cluster, namespace, version, state }) => ({
          cluster,
          namespace,
          version,
          state,
        })),
      })),
  };
}
