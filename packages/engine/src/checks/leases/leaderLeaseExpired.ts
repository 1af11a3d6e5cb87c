import type { ObjectRef } from '@cluster-health/backstage-plugin-cluster-health-common';
import { ClusterView } from '../../state/ClusterView';
import { createdAt } from '../../state/objects';
import { fullName, ref, refOf } from '../../state/refs';
import { sentences } from '../../util/prose';
import { formatMoment, MINUTE, SECOND } from '../../util/time';
import { Check, Finding } from '../Check';
import {
  clockOffset,
  isControlPlaneNode,
  isNodeDown,
} from '../nodes/nodeOutage';
import { isPlatformNamespace } from '../platform';
import {
  isReady,
  isShortOfPods,
  workloadNameOfPod,
} from '../workloads/ownership';
import { holderNode } from './contenders';
import { LapsedLease, lapsedLeases } from './lapsedLeases';
import { holderValues } from './holderValues';
import { leaseEvidence } from './leaseEvidence';
import { holderHost } from './leaseHolder';
import { isReleased, leaseDeadline } from './leaseTimes';
import { leaseWritePath } from './leaseWritePath';

/** A restarted process waits a full duration from its own first look, plus a few retries. */
const HANDOVER_DURATIONS = 2.5;
/** A leader that released its lease was stopped on purpose, as for an upgrade. */
const RESTART_TIME = 10 * MINUTE;
const ROLLOUT_TIME = 5 * MINUTE;
const TOGETHER = 30 * SECOND;

const EFFECTS: Record<string, string | undefined> = {
  'kube-controller-manager':
    'No pod is replaced, no endpoint updated and no certificate signed.',
  'kube-scheduler': 'New pods stay Pending.',
};

/** Renewals ended as a new revision came up, and that is well: it may not use the lease at all. */
function isLeftByRollout({
  lease,
  renewed,
  pods,
  workload,
  vital,
}: LapsedLease): boolean {
  if (vital || workload?.kind !== 'Deployment' || isShortOfPods(workload))
    return false;
  const holder = holderHost(lease);
  return (
    workloadNameOfPod(holder) === workload.metadata.name &&
    pods.some(pod => (createdAt(pod) ?? 0) <= renewed + ROLLOUT_TIME) &&
    pods.every(
      pod =>
        isReady(pod) &&
        !holder.includes(pod.metadata.labels['pod-template-hash'] ?? ''),
    )
  );
}

function whoIsThere(
  state: ClusterView,
  { pods, workload, certain }: LapsedLease,
): string {
  const ready = pods.find(isReady);
  if (ready)
    return `Pod ${ready.metadata.name} looks ready but does not lead: it is wedged, or cannot reach or write the lease.`;
  if (pods.length || workload) return 'No pod is ready to take it.';
  if (!certain) return 'Its pods could not be read.';
  return state.known('Node').some(isControlPlaneNode)
    ? 'No pod of it is visible: its manifest is gone, or it runs as a service on the host.'
    : 'No pod of it is visible, as with a hosted control plane.';
}

function dependencies(
  state: ClusterView,
  lapsed: LapsedLease,
  now: number,
): ObjectRef[] {
  const { lease, pods, workload, renewed } = lapsed;
  const host =
    holderNode(state, lease) ??
    pods.find(pod => pod.metadata.name === holderHost(lease))?.spec.nodeName;
  const node = state.get('Node', host ?? '').object;
  const nodeAtFault =
    node &&
    (isNodeDown(state, host, now) ||
      clockOffset(state, node, now) !== undefined);
  // Leaders that stop in the same few seconds share a cause, even one that cannot be seen.
  const first = state
    .memo(lapsedLeases, now)
    .findLast(other => Math.abs(other.renewed - renewed) <= TOGETHER);
  return [
    ...pods.map(refOf),
    ...(workload ? [refOf(workload)] : []),
    ...(nodeAtFault ? [ref('Node', node.metadata.name)] : []),
    ...leaseWritePath(state, lease.metadata.namespace),
    ...(first && first !== lapsed ? [refOf(first.lease)] : []),
  ];
}

function severityOf(
  state: ClusterView,
  { lease, vital, certain, pods, workload }: LapsedLease,
): Finding['severity'] {
  if (vital) return 'critical';
  const needed = certain || pods.length > 0 || workload !== undefined;
  return needed || isPlatformNamespace(state, lease.metadata.namespace)
    ? 'warning'
    : 'info';
}

export const leaderLeaseExpired: Check = {
  id: 'leader-lease-expired',
  subject: 'leases',
  graceSeconds: 180,
  run: (state, now) =>
    state.memo(lapsedLeases, now).map((lapsed): Finding => {
      const { lease, renewed, vital, pods, workload } = lapsed;
      const name = fullName(lease.metadata);
      const component = workload?.metadata.name ?? lease.metadata.name;
      const released = isReleased(lease);
      const leftByRollout = isLeftByRollout(lapsed);
      const handover = released
        ? RESTART_TIME
        : HANDOVER_DURATIONS * (lease.spec.leaseDurationSeconds ?? 0) * SECOND;
      return {
        object: refOf(lease),
        severity: leftByRollout ? 'info' : severityOf(state, lapsed),
        title: `Leader lease ${name} ${released ? 'has no holder' : 'has expired'}${workload ? `: ${component} has no leader` : ''}`,
        effect: `${component} has no leader`,
        explanation: sentences(
          `${released ? `${component} released` : `${holderHost(lease)} last renewed`} the leader lease ${name} at ${formatMoment(renewed)}, and nobody has taken it over.`,
          leftByRollout
            ? 'Renewals ended with a rollout whose pods are ready, so leader election may have been switched off.'
            : whoIsThere(state, lapsed),
          (vital && EFFECTS[lease.metadata.name]) ||
            `${leftByRollout ? 'If not' : 'Without a leader'}, ${component} does no work.`,
        ),
        evidence: [leaseEvidence(lease)],
        since: leaseDeadline(lease) ?? renewed,
        sudden: true,
        clusterWide: vital,
        plannedUntil: renewed + handover,
        meanwhile: `Lease ${name} is waiting for its next leader.`,
        dependsOn: dependencies(state, lapsed, now),
        values: holderValues(lease, pods),
      };
    }),
};
