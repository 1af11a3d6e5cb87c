import type {
  ClusterSummary,
  Status,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { compareNames } from '../../util/names';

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
      Number(Boolean(b.watching?.length)) -
        Number(Boolean(a.watching?.length)) ||
      compareNames(a.title ?? a.name, b.title ?? b.name),
  );
}

/** `stale` goes across the statuses: a cluster that goes dark keeps its last known warning. */
export function hasStatus(cluster: ClusterSummary, status: string): boolean {
  return status === 'stale' ? cluster.stale : cluster.status === status;
}

interface Filters {
  /** The names that a search found. */
  found?: Set<string> | null;
  owner: string;
  environment: string;
}

/** An empty filter lets every cluster through. */
export function selectClusters(
  clusters: ClusterSummary[],
  { found, owner, environment }: Filters,
): ClusterSummary[] {
  return clusters.filter(
    each =>
      (!found || found.has(each.name)) &&
      (!owner || each.owner === owner) &&
      (!environment || each.environment === environment),
  );
}
