import {
  Coverage,
  OperatorMatrix,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { ClusterQueries } from '../database/ClusterQueries';
import { Access, PERMISSIONS } from '../permissions/Access';
import { lostOperators } from '../util/lostOperators';
import { ClusterOverview, ClusterReports } from './ClusterReports';

function whyUnreadable(
  { cluster, summary }: ClusterOverview,
  access: Access,
  coverage: readonly Coverage[] = [],
): string | undefined {
  if (!access.may('details', cluster))
    return `This needs the permission ${PERMISSIONS.details.name}.`;
  if (summary.stale) return summary.error;
  const lost = lostOperators(coverage);
  return lost && (lost.detail ?? 'Its ClusterServiceVersions cannot be read.');
}

/** On a stale cluster an operator keeps its last known version, and its state is `Unknown`. */
export async function operatorMatrix(
  sources: { reports: ClusterReports; clusters: ClusterQueries },
  access: Access,
): Promise<OperatorMatrix> {
  access.requireSomewhere('details');
  const [visible, operatorsOf, coverageOf] = await Promise.all([
    sources.reports.visible(access),
    sources.clusters.documents('operators'),
    sources.clusters.documents('coverage'),
  ]);
  const clusters = visible.filter(each => access.may('details', each.cluster));
  const installs = clusters.flatMap(({ summary: { name, stale } }) =>
    (operatorsOf.get(name) ?? []).map(row => ({
      ...row,
      cluster: name,
      state: stale ? 'Unknown' : row.state,
    })),
  );
  return {
    clusters: clusters.map(each => each.cluster.name),
    unreadable: visible.flatMap(each => {
      const { name } = each.cluster;
      const reason = whyUnreadable(each, access, coverageOf.get(name));
      return reason ? [{ cluster: name, reason }] : [];
    }),
    operators: [...Map.groupBy(installs, each => each.operator)]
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
