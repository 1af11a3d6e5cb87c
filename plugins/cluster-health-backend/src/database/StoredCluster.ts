import {
  ClusterStatus,
  Status,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { Verdict } from '@cluster-health/engine';
import { optionalJson, optionalTime, TimeColumn } from './sql';

/** What config and the cluster's source say of it. */
export type ClusterInfo = Pick<
  ClusterStatus,
  'title' | 'example' | 'entityRef' | 'owner' | 'environment' | 'consoleUrl'
>;

/** What the catalog says of it. */
export type ClusterEntity = Pick<ClusterStatus, 'entityRef' | 'owner'>;

export type Card = Pick<
  Verdict,
  | 'facts'
  | 'status'
  | 'partial'
  | 'blindSpot'
  | 'subjects'
  | 'watching'
  | 'unchecked'
> & {
  /** The ids of the checks that threw. */
  failedChecks?: string[];
};

/** A stretch of time in which a cluster was observed, with one status. */
export interface Span {
  status: Status;
  from: number;
  to: number;
}

export interface ClusterRow {
  name: string;
  source: string;
  info: string;
  entity: string | null;
  added_at: TimeColumn;
  vanished_at: TimeColumn | null;
  removed_at: TimeColumn | null;
  replica: string | null;
  claim: string | null;
  card: string | null;
  error: string | null;
  first_observed_at: TimeColumn | null;
  observed_at: TimeColumn | null;
  span_status: Status | null;
  span_from: TimeColumn | null;
}

export interface StoredCluster {
  name: string;
  /** Config's word stands over the catalog's. */
  info: ClusterInfo;
  addedAt: number;
  /** Absent until the first verdict. */
  card?: Card;
  /** Why it cannot be reached. */
  error?: string;
  firstObservedAt?: number;
  observedAt?: number;
  /** The span that the next heartbeat extends. */
  openSpan?: Span;
}

export function toStoredCluster(row: ClusterRow): StoredCluster {
  return {
    name: row.name,
    info: {
      ...optionalJson<ClusterEntity>(row.entity),
      ...JSON.parse(row.info),
    },
    addedAt: Number(row.added_at),
    card: optionalJson(row.card),
    error: row.error ?? undefined,
    firstObservedAt: optionalTime(row.first_observed_at),
    observedAt: optionalTime(row.observed_at),
    openSpan: row.span_status
      ? {
          status: row.span_status,
          from: Number(row.span_from),
          to: Math.max(Number(row.span_from), Number(row.observed_at)),
        }
      : undefined,
  };
}
