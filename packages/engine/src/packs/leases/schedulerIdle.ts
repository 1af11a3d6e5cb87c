import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { evidence } from '../../core/evidence';
import { byCreation, conditionOf, createdAt } from '../../core/objects';
import { sentences } from '../../core/prose';
import { fullName, ref, refOf } from '../../core/refs';
import { formatMoment } from '../../core/time';
import { contendersFor } from '../../model/contenders';
import { Lease } from '../../model/kinds/core';
import { Pod } from '../../model/kinds/workloads';
import { lapsedLeases } from '../../model/lapsedLeases';
import { controlPlaneLease, isHeld, leaseEvidence } from '../../model/leases';
import { needsScheduler } from '../../model/ownership';
import { podTroubles } from '../../model/podTrouble';
import { holderValues, podValues } from './holderValues';

/** One pod that was passed over says more about the pod than about the scheduler. */
const PODS_OVERLOOKED = 2;

/** The pods without a verdict that are newer than the last pod to get one, oldest first. */
function overlookedPods(state: ClusterView): Pod[] {
  const waiting = state
    .memo(podTroubles)
    .filter(each => each.type === 'unscheduled' && needsScheduler(each.pod));
  if (waiting.length < PODS_OVERLOOKED) return [];
  const lastHandled = state
    .known(Pod)
    .filter(pod => {
      const verdict = conditionOf(pod, 'PodScheduled');
      return (
        verdict && verdict.reason !== 'SchedulingGated' && needsScheduler(pod)
      );
    })
    .reduce((last, pod) => Math.max(last, createdAt(pod) ?? 0), 0);
  return waiting
    .map(each => each.pod)
    .filter(pod => (createdAt(pod) ?? 0) > lastHandled)
    .sort(byCreation);
}

function isScheduler({ metadata: { namespace = '', name } }: Pod): boolean {
  return (
    /^(kube-system|openshift-kube-scheduler)$/.test(namespace) &&
    /^(openshift-)?kube-scheduler-(?!guard)/.test(name)
  );
}

function whatLeaseTells(lease: Lease | undefined, now: number): string {
  if (!lease)
    return 'No lease of kube-scheduler was seen, to tell whether it hangs or has stopped.';
  return isHeld(lease, now)
    ? `kube-scheduler still renews lease ${fullName(lease.metadata)}, so it hangs, and no standby can take over.`
    : `kube-scheduler runs without lease ${fullName(lease.metadata)}, so that does not tell whether it hangs or has stopped.`;
}

export const schedulerIdle: Check = {
  id: 'scheduler-idle',
  subject: 'leases',
  finds:
    'Critical. The scheduler has not looked at two or more pods, nor at any newer one, and no expired lease explains that.',
  graceSeconds: 900,
  *run(state) {
    const lease = controlPlaneLease(state, 'kube-scheduler');
    const lapsed = state.memo(lapsedLeases);
    if (lapsed.some(each => each.lease === lease)) return;
    const waiting = overlookedPods(state);
    if (waiting.length < PODS_OVERLOOKED) return;
    const pods = lease
      ? contendersFor(state, lease).pods
      : state.known(Pod).filter(isScheduler);
    const pending = 'Pending, with no node and no PodScheduled condition';
    yield {
      object: lease ? refOf(lease) : ref('Component', 'kube-scheduler'),
      severity: 'critical',
      title: 'kube-scheduler is not scheduling pods',
      effect: 'no pod is scheduled',
      explanation: sentences(
        `${waiting.length} pods created since ${formatMoment(createdAt(waiting[0]) ?? state.now)} have no node and no scheduling condition, and no newer pod was seen to get one.`,
        whatLeaseTells(lease, state.now),
        'New pods stay Pending.',
      ),
      evidence: [
        ...(lease ? [leaseEvidence(lease)] : []),
        ...waiting
          .slice(0, 3)
          .map(pod => evidence(pod, pending, createdAt(pod))),
      ],
      // Any pod waits for a moment, so the last one that counts must outlast the grace period too.
      since: createdAt(waiting[PODS_OVERLOOKED - 1]),
      reach: 'all',
      dependsOn: pods.map(refOf),
      explains: lease ? [] : waiting.map(refOf),
      values: lease
        ? holderValues(lease, pods)
        : {
            namespace: 'kube-system',
            podNamespace: 'kube-system',
            ...podValues(pods.at(0)),
          },
    };
  },
};
