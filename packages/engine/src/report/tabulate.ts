import type {
  CertificateRequestRow,
  ClusterObjects,
  EventRow,
  LeaseRow,
  ObjectTable,
  OperatorRow,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { Request, requestState } from '../checks/certificates/requestState';
import { isExpired } from '../checks/leases/leaseTimes';
import { Csv, loopOf } from '../checks/olm/csvHistory';
import { operatorName } from '../checks/olm/operatorName';
import { ClusterState } from '../state/ClusterState';
import { ClusterView } from '../state/ClusterView';
import { ObjectOf } from '../state/kinds';
import { involvedRef } from '../state/refs';
import { clip } from '../util/prose';
import { isoTime, timeOf } from '../util/time';

const ROW_LIMIT = 200;
const MESSAGE_LIMIT = 300;

/** `rank` puts first, with a lower number, the rows that must survive the limit. */
function table<Row>(rows: Row[], rank: (row: Row) => number): ObjectTable<Row> {
  const ranked = rows
    .map(row => ({ row, rank: rank(row) }))
    .sort((a, b) => a.rank - b.rank);
  return {
    rows: ranked.slice(0, ROW_LIMIT).map(each => each.row),
    total: rows.length,
  };
}

function operatorRow(csv: Csv, now: number): OperatorRow {
  const failure = loopOf(csv, now).at(-1);
  const { message } = failure ?? csv.status;
  return {
    namespace: csv.metadata.namespace ?? '',
    name: csv.metadata.name,
    operator: operatorName(csv.metadata.name),
    version: csv.spec.version,
    state: failure ? 'Looping' : csv.status.phase || 'Pending',
    message: message && clip(message, MESSAGE_LIMIT),
  };
}

function requestRow(request: Request): CertificateRequestRow {
  return {
    name: request.metadata.name,
    signer: request.spec.signerName,
    requester: request.spec.username,
    subject: request.spec.requested?.commonName,
    names: request.spec.requested?.names.slice(0, 10) ?? [],
    state: requestState(request),
    createdAt: request.metadata.creationTimestamp,
  };
}

function leaseRow(lease: ObjectOf<'Lease'>, now: number): LeaseRow {
  const holder = lease.spec.holderIdentity || undefined;
  const held = isExpired(lease, now) ? 'Expired' : 'Held';
  return {
    namespace: lease.metadata.namespace ?? '',
    name: lease.metadata.name,
    holder,
    state: holder ? held : 'Released',
    durationSeconds: lease.spec.leaseDurationSeconds,
    renewedAt: lease.spec.renewTime,
    transitions: lease.spec.leaseTransitions,
  };
}

function eventRow(event: ObjectOf<'Event'>): EventRow {
  return {
    object: involvedRef(event),
    reason: event.reason ?? '',
    message: clip(event.message ?? '', MESSAGE_LIMIT),
    count: event.count || 1,
    lastSeenAt: event.lastTimestamp,
  };
}

/** The tables of a cluster's page: what needs attention first, then the newest. */
export function tabulate(state: ClusterState, now: number): ClusterObjects {
  const view = new ClusterView(state);
  const age = (timestamp?: string) => now - (timeOf(timestamp) ?? 0);
  return {
    asOf: isoTime(now),
    operators: table(
      view.known('ClusterServiceVersion').map(csv => operatorRow(csv, now)),
      row => Number(row.state === 'Succeeded'),
    ),
    certificateRequests: table(
      view.known('CertificateSigningRequest').map(requestRow),
      row => age(row.createdAt) + (row.state === 'Issued' ? now : 0),
    ),
    leases: table(
      view.known('Lease').map(lease => leaseRow(lease, now)),
      row =>
        2 * Number(row.state !== 'Expired') +
        Number(row.namespace === 'kube-node-lease'),
    ),
    events: table(view.known('Event').map(eventRow), row =>
      age(row.lastSeenAt),
    ),
  };
}
