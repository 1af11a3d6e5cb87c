import type {
  Activity,
  ObjectRef,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { ClusterView } from '../core/ClusterView';
import { groupBy } from '../core/collections';
import { byCreation, changedAt, conditionOf, createdAt } from '../core/objects';
import { listed, plural } from '../core/prose';
import { fullName, refOf } from '../core/refs';
import { HOUR, isoTime, isWithin, MINUTE, timeOf } from '../core/time';
import { CertificateSigningRequest, Node } from '../model/kinds/core';
import { holderHost, leaderLeases } from '../model/leaseHolder';
import { isExpired } from '../model/leaseTimes';
import { requestState } from '../model/requestState';
import { loopOf } from '../packs/olm/csvHistory';
import { ClusterServiceVersion, InstallPlan } from '../packs/olm/kinds';
import { ClusterVersion } from '../packs/openshift/kinds';
import { logActivity } from './logs/logActivity';

interface Change {
  at?: number;
  text: string;
  object: ObjectRef;
}

const RECENT = HOUR;
/** Certificates issued in one such slot of the clock are one entry. */
const BURST = 10 * MINUTE;

function handovers(state: ClusterView, now: number): Change[] {
  return state
    .memo(leaderLeases)
    .filter(
      lease =>
        lease.spec.holderIdentity &&
        lease.spec.leaseTransitions &&
        !isExpired(lease, now),
    )
    .map(lease => ({
      at: timeOf(lease.spec.acquireTime),
      text: `Leader handover: ${holderHost(lease)} took over lease ${fullName(lease.metadata)}.`,
      object: refOf(lease),
    }));
}

function operatorChanges(state: ClusterView, now: number): Change[] {
  const installed = state
    .known(ClusterServiceVersion)
    .filter(csv => csv.status.phase === 'Succeeded' && !loopOf(csv, now).length)
    .map(csv => ({
      at: changedAt(csv.status),
      text: `CSV ${fullName(csv.metadata)} reached Succeeded.`,
      object: refOf(csv),
    }));
  const held = state
    .known(InstallPlan)
    .filter(plan => plan.status.phase === 'RequiresApproval')
    .map(plan => ({
      at: createdAt(plan),
      text: `${listed(plan.spec.clusterServiceVersionNames)} waits for manual approval.`,
      object: refOf(plan),
    }));
  const updated = state.known(ClusterVersion).map(version => {
    const [update] = version.status.history;
    return {
      at: timeOf(update?.completionTime),
      text: `OpenShift finished updating to ${update?.version}.`,
      object: refOf(version),
    };
  });
  return [...installed, ...held, ...updated];
}

function certificateBursts(state: ClusterView): Change[] {
  const issued = state
    .known(CertificateSigningRequest)
    .filter(each => requestState(each) === 'Issued')
    .toSorted(byCreation);
  return [
    ...groupBy(issued, each =>
      Math.floor((createdAt(each) ?? 0) / BURST),
    ).values(),
  ].map(burst => ({
    at: createdAt(burst[0]),
    text: `${plural(burst.length, 'certificate')} issued.`,
    object: refOf(burst[0]),
  }));
}

function readyNodes(state: ClusterView): Change[] {
  return state.known(Node).map(node => ({
    at: changedAt(conditionOf(node, 'Ready', 'True')),
    text: `Node ${node.metadata.name} became Ready.`,
    object: refOf(node),
  }));
}

/** Benign changes that are over. Those under way are findings within their grace period. */
export function recentActivity(state: ClusterView, now: number): Activity[] {
  const changes = [
    ...handovers(state, now),
    ...operatorChanges(state, now),
    ...certificateBursts(state),
    ...readyNodes(state),
  ];
  return [
    ...changes.flatMap(({ at, ...change }) =>
      at !== undefined && isWithin(at, RECENT, now)
        ? [{ at: isoTime(at), ...change }]
        : [],
    ),
    ...logActivity(state, now),
  ];
}
