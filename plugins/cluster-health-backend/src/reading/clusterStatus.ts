import {
  ClusterStatus,
  Severity,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { statusOf } from '@cluster-health/engine';
import { StoredCluster } from '../database/StoredCluster';
import { isoTime } from '../util/time';

const NOT_READ_YET =
  'The cluster has not been read yet. It should show within a minute.';
const NOT_CURRENT =
  "No backend has confirmed this cluster's data lately. Check the connection to its API server, and the Backstage backend's log.";

/** Staleness is worked out here, on reading, so that a dead watcher shows too. */
export function clusterStatus(
  cluster: StoredCluster,
  open: readonly { severity: Severity }[],
  { now, staleAfterMs }: { now: number; staleAfterMs: number },
): ClusterStatus {
  const { name, info, card, observedAt } = cluster;
  const overdue = observedAt === undefined || now - observedAt > staleAfterMs;
  const outage =
    cluster.error ??
    (card ? overdue && (card.blindSpot ?? NOT_CURRENT) : NOT_READ_YET);
  const stale = outage !== false;
  return {
    name,
    status: statusOf(open, stale || card?.blindSpot !== undefined),
    observedAt: observedAt === undefined ? null : isoTime(observedAt),
    stale,
    partial: card?.partial ?? true,
    error: outage || card?.blindSpot,
    unchecked: card?.unchecked,
    facts: card?.facts,
    subjects: card?.subjects.map(line =>
      stale && line.status === 'healthy'
        ? { ...line, status: 'unknown' }
        : line,
    ),
    ...info,
  };
}
