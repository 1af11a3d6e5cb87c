import { ObjectRef } from './report';

/**
 * The rows that most need attention, and how many there are in all.
 *
 * @public
 */
export interface ObjectTable<Row> {
  rows: Row[];
  total: number;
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
  message?: string;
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
}

/** @public */
export interface EventRow {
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
