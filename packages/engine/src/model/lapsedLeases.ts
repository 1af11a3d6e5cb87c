import { ClusterView } from '../core/ClusterView';
import { groupsOf } from '../core/collections';
import { createdAt } from '../core/objects';
import { DAY, isWithin, MINUTE } from '../core/time';
import { Contenders, contendersFor, holderNode } from './contenders';
import { Lease, Node } from './kinds/core';
import { Pod, StatefulSet } from './kinds/workloads';
import {
  controlPlaneLease,
  holderHost,
  isExpired,
  isReleased,
  leaderLeases,
  renewedAt,
  VITAL,
} from './leases';
import { isControlPlaneNode } from './nodeOutage';
import {
  isReady,
  isShortOfPods,
  needsScheduler,
  workloadByPodName,
  workloadNameOfPod,
} from './ownership';

/** A leader lease without a leader that something still needs. */
export interface LapsedLease extends Contenders {
  lease: Lease;
  renewed: number;
  /** The controller manager's or the scheduler's. */
  vital: boolean;
}

/** Abandoned leases pile up over the years; only the newest are worth look-ups. */
const LEASES_EXAMINED = 20;
/** A leader works on briefly after its last renewal, whose time is by its own clock. */
const WINDING_DOWN = 5 * MINUTE;

/** The provider's components have no pods to look at, and are judged by renewal alone. */
function isProviders(state: ClusterView, lease: Lease): boolean {
  return (
    lease.metadata.namespace === 'kube-system' &&
    /controller|scheduler/.test(lease.metadata.name) &&
    // A host's name may end in a number, as a StatefulSet's pod's does.
    (workloadByPodName(holderHost(lease))?.kind ?? StatefulSet) ===
      StatefulSet &&
    !holderNode(state, lease) &&
    !state.known(Node).some(isControlPlaneNode)
  );
}

/** A workload that leads under another lease has left this one: it was renamed, or is a spare bucket. */
function hasMovedOn(
  state: ClusterView,
  lease: Lease,
  { pods, workload }: Contenders,
): boolean {
  if (
    holderNode(state, lease) ||
    pods.some(pod => pod.metadata.name === holderHost(lease))
  )
    return false;
  const name = isReleased(lease)
    ? workload?.metadata.name
    : workloadNameOfPod(holderHost(lease));
  return state
    .memo(leaderLeases)
    .some(
      other =>
        other.metadata.namespace === lease.metadata.namespace &&
        !isExpired(other, state.now) &&
        workloadNameOfPod(holderHost(other)) === name,
    );
}

/**
 * With `--leader-elect=false` a component leaves its old lease alone and works
 * on. A newer pod shows that: the controller manager made it, and the scheduler placed it.
 */
function worksWithoutLease(
  state: ClusterView,
  lease: Lease,
  renewed: number,
): boolean {
  // On a live cluster these may be the only pods at hand.
  state.list(Pod, { namespace: 'kube-system' });
  return state.known(Pod).some(pod => {
    const created = createdAt(pod) ?? 0;
    const placed = needsScheduler(pod) && pod.spec.nodeName !== undefined;
    return (
      renewed + WINDING_DOWN < created &&
      created <= state.now &&
      pod.metadata.ownerReferences[0]?.apiVersion === 'apps/v1' &&
      (placed || lease.metadata.name !== 'kube-scheduler')
    );
  });
}

function isNeeded(
  state: ClusterView,
  { lease, renewed, vital, ...contenders }: LapsedLease,
): boolean {
  const { pods, workload, certain } = contenders;
  const recent = isWithin(renewed, DAY, state.now);
  if (vital) return !worksWithoutLease(state, lease, renewed);
  // A controller that is uninstalled releases its lease too.
  if (!pods.length && !workload)
    return (
      recent && !isReleased(lease) && (!certain || isProviders(state, lease))
    );
  if (hasMovedOn(state, lease, contenders)) return false;
  // Newer pods that have been well for a day without the lease no longer use it.
  return (
    recent ||
    (!pods.length && workload !== undefined && isShortOfPods(workload)) ||
    pods.some(pod => !isReady(pod) || pod.metadata.name === holderHost(lease))
  );
}

/** Newest first. */
export function lapsedLeases(state: ClusterView): LapsedLease[] {
  const vitalLeases = VITAL.map(name => controlPlaneLease(state, name));
  const lapsed = state
    .memo(leaderLeases)
    .filter(lease => isExpired(lease, state.now) || isReleased(lease))
    .filter(
      lease =>
        vitalLeases.includes(lease) ||
        !VITAL.includes(lease.metadata.name) ||
        !controlPlaneLease(state, lease.metadata.name),
    )
    .map(lease => ({
      lease,
      renewed: renewedAt(lease) ?? state.now,
      vital: vitalLeases.includes(lease),
    }))
    .sort((a, b) => b.renewed - a.renewed);
  const examined = groupsOf(lapsed, each => isReleased(each.lease)).flatMap(
    group => group.slice(0, LEASES_EXAMINED),
  );
  return lapsed
    .filter(each => each.vital || examined.includes(each))
    .map(each => ({ ...each, ...contendersFor(state, each.lease) }))
    .filter(each => isNeeded(state, each));
}
