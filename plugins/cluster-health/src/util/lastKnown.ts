import type {
  ClusterStatus,
  Status,
} from '@cluster-health/backstage-plugin-cluster-health-common';

function doubted(status: Status): Status {
  return status === 'healthy' ? 'unknown' : status;
}

/**
 * A cluster as it may be shown. If its data is stale, or the page's copy of it
 * is `outdated`, faults remain as the last known but nothing counts as healthy.
 */
export function lastKnown<T extends ClusterStatus>(
  cluster: T,
  outdated: boolean,
): T {
  if (!outdated && !cluster.stale) return cluster;
  return {
    ...cluster,
    stale: true,
    status: doubted(cluster.status),
    subjects: cluster.subjects?.map(line => ({
      ...line,
      status: doubted(line.status),
    })),
  };
}
