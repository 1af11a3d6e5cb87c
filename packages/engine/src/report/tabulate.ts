import type {
  CertificateRequestRow,
  ClusterObjects,
  EventRow,
  LeaseRow,
  ObjectTable,
  OperatorRow,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { ClusterState } from '../core/ClusterState';
import { ClusterView } from '../core/ClusterView';
import { isoTime } from '../core/time';
import { CertificateSigningRequest, Event, Lease } from '../model/kinds/core';
import { isExpired } from '../model/leaseTimes';
import { decisionOf, Request, requestState } from '../model/requestState';
import { involvedRef } from '../model/warnings';
import { Csv, loopOf } from '../packs/olm/csvHistory';
import { ClusterServiceVersion } from '../packs/olm/kinds';
import { operatorName } from '../packs/olm/operatorName';
import { troubleFirst } from './troubleFirst';

function table<Row>(rows: Row[]): ObjectTable<Row> {
  return { rows, total: rows.length };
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
    phase: csv.status.phase,
    message,
    createdAt: csv.metadata.creationTimestamp,
  };
}

/** As in the CONDITION column of `kubectl get csr`. */
function conditionOf(request: Request): string {
  const decision = ['Denied', 'Approved'].find(type =>
    decisionOf(request, type),
  );
  return [
    decision ?? 'Pending',
    decisionOf(request, 'Failed') && 'Failed',
    request.status.issued && 'Issued',
  ]
    .filter(Boolean)
    .join(',');
}

function requestRow(request: Request): CertificateRequestRow {
  return {
    name: request.metadata.name,
    signer: request.spec.signerName,
    requester: request.spec.username,
    subject: request.spec.requested?.commonName,
    names: [...(request.spec.requested?.names ?? [])],
    state: requestState(request),
    condition: conditionOf(request),
    createdAt: request.metadata.creationTimestamp,
  };
}

function leaseRow(lease: Lease, now: number): LeaseRow {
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
    createdAt: lease.metadata.creationTimestamp,
  };
}

function eventRow(state: ClusterView, event: Event): EventRow {
  return {
    name: event.metadata.name,
    object: involvedRef(state, event),
    reason: event.reason ?? '',
    message: event.message ?? '',
    count: event.count || 1,
    lastSeenAt: event.lastTimestamp,
  };
}

/** The tables of a cluster's page, whole. */
export function tabulate(state: ClusterState, now: number): ClusterObjects {
  const operators = state
    .all(ClusterServiceVersion)
    .map(csv => operatorRow(csv, now));
  const requests = state.all(CertificateSigningRequest).map(requestRow);
  const leases = state.all(Lease).map(lease => leaseRow(lease, now));
  const view = new ClusterView(state);
  const events = state.all(Event).map(event => eventRow(view, event));
  return {
    asOf: isoTime(now),
    operators: table(troubleFirst('operators', operators)),
    certificateRequests: table(troubleFirst('certificateRequests', requests)),
    leases: table(troubleFirst('leases', leases)),
    events: table(troubleFirst('events', events)),
  };
}
