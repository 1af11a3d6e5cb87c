import type {
  ClusterSummary,
  Status,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { UrlState } from '../../hooks/useUrlState';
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

/** What a cluster has for each drop-down list, by the list's parameter in the URL. */
export const FACETS = {
  owner: ({ owner }) => owner,
  environment: ({ environment }) => environment,
  distribution: ({ facts }) => facts?.distribution,
  version: ({ facts }) => facts?.version?.match(/\d+\.\d+/)?.[0],
  nodes: ({ facts: { nodes } = {} }) =>
    nodes && (nodes.ready < nodes.total ? 'short' : 'all'),
} satisfies Record<string, (cluster: ClusterSummary) => string | undefined>;

export const FACET_NAMES = Object.keys(FACETS) as (keyof typeof FACETS)[];

/** `found` has the names that a search found. An empty filter lets every cluster through. */
export function selectClusters(
  clusters: ClusterSummary[],
  url: UrlState,
  found?: Set<string> | null,
): ClusterSummary[] {
  const set = FACET_NAMES.filter(url.get);
  return clusters.filter(
    each =>
      (!found || found.has(each.name)) &&
      set.every(name => FACETS[name](each) === url.get(name)),
  );
}
