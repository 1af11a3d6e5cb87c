import type { ClusterSummary } from '@cluster-health/backstage-plugin-cluster-health-common';

/** How many open incidents there are beyond the first `shown`. */
export function unlistedIncidents(
  { incidentCounts: counts }: ClusterSummary,
  shown: number,
): number {
  return Math.max(0, counts.critical + counts.warning + counts.info - shown);
}
