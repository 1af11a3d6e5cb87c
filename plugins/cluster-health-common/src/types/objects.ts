import { ObjectRef } from './report';

/**
 * A page of a table; by default, the 200 rows that most need attention.
 *
 * @public
 */
export interface ObjectTable<Row> {
  rows: Row[];
  /** How many rows fit the query. */
  total: number;
  /** How many there are in all. */
  outOf?: number;
}

/** @public */
export interface OperatorRow {
  namespace: string;
  /** The ClusterServiceVersion's name. */
  name: string;
  /** The name without its version: the same on every cluster. */
  operator: string;
  version?: string;
  /** The CSV's phase, or `Looping` when it keeps passing through Failed. */
  state: string;
  /** As kubectl shows it. */
  phase?: string;
  message?: string;
  createdAt?: string;
}

/** @public */
export interface CertificateRequestRow {
  name: string;
  signer?: string;
  requester?: string;
  /** The common name that the request asks for. */
  subject?: string;
  /** The DNS names and addresses that the request asks for. */
  names: string[];
  state: 'Pending' | 'Approved' | 'Issued' | 'Denied' | 'Failed';
  /** As kubectl shows it, such as `Approved,Issued`. */
  condition?: string;
  createdAt?: string;
}

/** @public */
export interface LeaseRow {
  namespace: string;
  name: string;
  holder?: string;
  state: 'Held' | 'Expired' | 'Released';
  durationSeconds?: number;
  /** As of `ClusterObjects.asOf`: renewals alone do not refresh a table. */
  renewedAt?: string;
  transitions?: number;
  createdAt?: string;
}

/** @public */
export interface EventRow {
  /** The Event's own. */
  name?: string;
  object: ObjectRef;
  reason: string;
  message: string;
  count: number;
  lastSeenAt?: string;
}

/**
 * `GET /clusters/:name/objects`.
 *
 * @public
 */
export interface ClusterObjects {
  /** When the tables were drawn up, by the cluster's clock. */
  asOf: string;
  operators: ObjectTable<OperatorRow>;
  certificateRequests: ObjectTable<CertificateRequestRow>;
  leases: ObjectTable<LeaseRow>;
  events: ObjectTable<EventRow>;
}

/**
 * The query of `GET /clusters/:name/objects`.
 *
 * @public
 */
export interface ObjectQuery {
  /** Words that a row must all hold. */
  search?: string;
  /** Only this table's rows. */
  table?: 'operators' | 'certificateRequests' | 'leases' | 'events';
  /** By default, and in a table without that column, trouble comes first. */
  sort?:
    | 'name'
    | 'namespace'
    | 'state'
    | 'age'
    | 'version'
    | 'signer'
    | 'requester'
    | 'holder'
    | 'transitions'
    | 'reason'
    | 'count';
  order?: 'asc' | 'desc';
  offset?: number;
  limit?: number;
}
