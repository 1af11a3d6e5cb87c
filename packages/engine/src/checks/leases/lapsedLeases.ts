import { ClusterView } from '../../state/ClusterView';
import { DAY, isWithin } from '../../util/time';
import { isControlPlaneNode } from '../nodes/nodeOutage';
import {
  isReady,
  workloadByPodName,
  workloadNameOfPod,
} from '../workloads/ownership';
import { Contenders, contendersFor, holderNode } from './contenders';
import {
  controlPlaneLease,
  holderHost,
  leaderLeases,
  Lease,
} from './leaseHolder';
import { isExpired, renewedAt } from './leaseTimes';

/** An expired leader lease that something still needs. */
export interface LapsedLease extends Contenders {
  lease: Lease;
  renewed: number;
  /** The controller manager's or the scheduler's. */
  vital: boolean;
}

const VITAL = ['kube-controller-manager', 'kube-scheduler'];
/** Abandoned leases pile up over the years; only the newest are worth look-ups. */
const LEASES_EXAMINED = 20;

/** The provider's components have no pods to look at, and are judged by renewal alone. */
function isProviders(state: ClusterView, lease: Lease): boolean {
  return (
    lease.metadata.namespace === 'kube-system' &&
    /controller|scheduler/.test(lease.metadata.name) &&
    // A host's name may end in a number, as a StatefulSet's pod's does.
    (workloadByPodName(holderHost(lease))?.kind ?? 'StatefulSet') ===
      'StatefulSet' &&
    !holderNode(state, lease) &&
    !state.known('Node').some(isControlPlaneNode)
  );
}

/** A workload that leads under another lease has left this one: it was renamed, or is a spare bucket. */
function hasMovedOn(
  state: ClusterView,
  lease: Lease,
  { pods }: Contenders,
  now: number,
): boolean {
  if (
    holderNode(state, lease) ||
    pods.some(pod => pod.metadata.name === holderHost(lease))
  )
    return false;
  const workload = workloadNameOfPod(holderHost(lease));
  return state
    .memo(leaderLeases)
    .some(
      other =>
        other.metadata.namespace === lease.metadata.namespace &&
        !isExpired(other, now) &&
        workloadNameOfPod(holderHost(other)) === workload,
    );
}

function isNeeded(
  state: ClusterView,
  { lease, renewed, vital, ...contenders }: LapsedLease,
  now: number,
): boolean {
  const { pods, workload, certain } = contenders;
  const recent = isWithin(renewed, DAY, now);
  if (vital) return true;
  if (!pods.length && !workload)
    return recent && (!certain || isProviders(state, lease));
  if (hasMovedOn(state, lease, contenders, now)) return false;
  // Newer pods that have been well for a day without the lease no longer use it.
  return (
    recent ||
    !pods.length ||
    pods.some(pod => !isReady(pod) || pod.metadata.name === holderHost(lease))
  );
}

/** Newest first. Released leases, and those that uninstalled controllers left, are not among them. */
export function lapsedLeases(state: ClusterView, now: number): LapsedLease[] {
  const vitalLeases = VITAL.map(name => controlPlaneLease(state, name));
  return state
    .memo(leaderLeases)
    .filter(lease => isExpired(lease, now))
    .filter(
      lease =>
        vitalLeases.includes(lease) ||
        !VITAL.includes(lease.metadata.name) ||
        !controlPlaneLease(state, lease.metadata.name),
    )
    .map(lease => ({
      lease,
      renewed: renewedAt(lease) ?? now,
      vital: vitalLeases.includes(lease),
    }))
    .sort((a, b) => b.renewed - a.renewed)
    .filter((each, index) => each.vital || index < LEASES_EXAMINED)
    .map(each => ({ ...each, ...contendersFor(state, each.lease) }))
    .filter(each => isNeeded(state, each, now));
}
