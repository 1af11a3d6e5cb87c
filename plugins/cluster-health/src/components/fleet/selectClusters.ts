import type {
  ClusterSummary,
  Status,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { compareNames, matcherFor } from '../../util/names';

/** A cluster that nobody can see into needs attention before a healthy one. */
export const WORST_FIRST: Status[] = [
  'critical',
  'warning',
  'unknown',
  'healthy',
];

export function worstFirst(clusters: ClusterSummary[]): ClusterSummary[] {
  return [...clusters].sort(
    (a, b) =>
      WORST_FIRST.indexOf(a.status) - WORST_FIRST.indexOf(b.status) ||
      b.incidentCounts.critical - a.incidentCounts.critical ||
      b.incidentCounts.warning - a.incidentCounts.warning ||
      compareNames(a.title ?? a.name, b.title ?? b.name),
  );
}

/** An empty filter lets every cluster through. */
export function selectClusters(
  clusters: ClusterSummary[],
  {
    search,
    owner,
    environment,
  }: { search: string; owner: string; environment: string },
): ClusterSummary[] {
  const matches = matcherFor(search);
  return clusters.filter(
    each =>
      (!owner || each.owner === owner) &&
      (!environment || each.environment === environment) &&
      matches([
        each.name,
        each.title,
        each.owner,
        each.environment,
        ...each.incidents.map(incident => incident.title),
      ]),
  );
}
