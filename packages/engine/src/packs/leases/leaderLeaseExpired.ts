import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { distinct } from '../../core/collections';
import { Finding, Likeness } from '../../core/Finding';
import { changedAt, conditionOf, createdAt } from '../../core/objects';
import { listed, sentences } from '../../core/prose';
import {
  describeRef,
  fullName,
  ObjectRef,
  ref,
  refOf,
  refsOf,
} from '../../core/refs';
import { earliest, formatMoment, MINUTE, SECOND } from '../../core/time';
import { holderNode } from '../../model/contenders';
import { Node } from '../../model/kinds/core';
import { LapsedLease, lapsedLeases } from '../../model/lapsedLeases';
import {
  holderHost,
  isReleased,
  leaseDeadline,
  leaseEvidence,
} from '../../model/leases';
import { leaseWritePath } from '../../model/leaseWritePath';
import {
  clockOffset,
  isControlPlaneNode,
  isNodeDown,
  nodesIfAllDown,
} from '../../model/nodeOutage';
import {
  isReady,
  isShortOfPods,
  workloadNameOfPod,
} from '../../model/ownership';
import { isPlatformNamespace } from '../../model/platform';
import { troubleOf } from '../../model/podTrouble';
import { unreadPods } from '../../model/unreadPods';
import { holderValues } from './holderValues';

/** A restarted process waits a full duration from its own first look, plus a few retries. */
const HANDOVER_DURATIONS = 2.5;
/** A leader that released its lease was stopped on purpose, as for an upgrade. */
const RESTART_TIME = 10 * MINUTE;
const ROLLOUT_TIME = 5 * MINUTE;
const TOGETHER = 30 * SECOND;

const EFFECTS = new Map([
  [
    'kube-controller-manager',
    'No pod is replaced, no endpoint updated and no certificate signed.',
  ],
  ['kube-scheduler', 'New pods stay Pending.'],
]);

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
  if (!holder) return pods.every(isReady);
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

/** A lease may have lain released for long before a pod that never used it restarts. */
function wantedSince(
  state: ClusterView,
  { renewed, vital, pods, workload }: LapsedLease,
): number {
  if (vital || !workload) return renewed;
  const downSince = earliest([
    changedAt(conditionOf(workload, 'Available', 'False')),
    ...pods.map(pod => troubleOf(state, pod)?.since),
  ]);
  return Math.max(renewed, downSince ?? 0);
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
  return state.known(Node).some(isControlPlaneNode)
    ? 'No pod of it is visible: its manifest is gone, or it runs as a service on the host.'
    : 'No pod of it is visible, as with a hosted control plane.';
}

function dependencies(state: ClusterView, lapsed: LapsedLease): ObjectRef[] {
  const { lease, pods, workload } = lapsed;
  const host =
    holderNode(state, lease) ??
    pods.find(pod => pod.metadata.name === holderHost(lease))?.spec.nodeName;
  const node = state.get(Node, host ?? '').object;
  const nodeAtFault =
    node && (isNodeDown(state, host) || clockOffset(state, node) !== undefined);
  const { name, namespace } = lease.metadata;
  const unread = [name, workloadNameOfPod(holderHost(lease))].flatMap(each =>
    unreadPods(state, namespace, `${each}-`),
  );
  return refsOf(
    pods,
    workload,
    unread,
    nodeAtFault && node,
    leaseWritePath(state, namespace),
    !lapsed.vital && nodesIfAllDown(state),
  );
}

/** The lapsed leases in runs that stopped within seconds of each other. */
function runsOfLapses(state: ClusterView): LapsedLease[][] {
  const runs: LapsedLease[][] = [];
  for (const lapsed of state.memo(lapsedLeases)) {
    const run = runs.at(-1) ?? [];
    if (run.length && run[run.length - 1].renewed - lapsed.renewed <= TOGETHER)
      run.push(lapsed);
    else runs.push([lapsed]);
  }
  return runs;
}

/** Leaders that stop in the same few seconds share a cause, even one that cannot be seen. */
function sharedLapse(run: LapsedLease[]): Likeness {
  const { renewed, lease, workload } = run[run.length - 1];
  return {
    key: `leases|${fullName(lease.metadata)}`,
    describe(findings) {
      const names = listed(findings.map(each => each.object.name).sort());
      const holders = distinct(
        run.map(each => holderHost(each.lease) || undefined),
      );
      const oneProgram =
        workload !== undefined && run.every(each => each.workload === workload);
      return {
        object: oneProgram
          ? refOf(workload)
          : ref('Component', 'control-plane'),
        title: `Leader leases ${names} lapsed together`,
        explanation: sentences(
          `The leaders of ${names} stopped within seconds of ${formatMoment(renewed)}, and nobody has taken over.`,
          oneProgram
            ? `All belong to ${describeRef(workload)}.`
            : `That is one fault in what they share: ${holders.length === 1 ? `their host ${holders[0]}, ` : ''}their credentials, or their way to the API server and etcd.`,
          ...findings.map(each => EFFECTS.get(each.object.name)),
        ),
      };
    },
  };
}

function severityOf(
  state: ClusterView,
  { lease, vital, certain, pods, workload }: LapsedLease,
): Finding['severity'] {
  if (vital) return 'critical';
  const needed = certain || pods.length > 0 || workload;
  return needed || isPlatformNamespace(state, lease.metadata.namespace)
    ? 'warning'
    : 'info';
}

export const leaderLeaseExpired: Check = {
  id: 'leader-lease-expired',
  subject: 'leases',
  finds:
    'Warning. A lease that is still needed has no leader. Critical for the control plane.',
  graceSeconds: 180,
  run: state =>
    runsOfLapses(state).flatMap(run =>
      run.map((lapsed): Finding => {
        const { lease, renewed, vital, pods, workload } = lapsed;
        const name = fullName(lease.metadata);
        const component = workload?.metadata.name ?? lease.metadata.name;
        const released = isReleased(lease);
        const leftByRollout = isLeftByRollout(lapsed);
        const handover = released
          ? RESTART_TIME
          : HANDOVER_DURATIONS *
            (lease.spec.leaseDurationSeconds ?? 0) *
            SECOND;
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
            (vital && EFFECTS.get(lease.metadata.name)) ||
              `${leftByRollout ? 'If not' : 'Without a leader'}, ${component} does no work.`,
          ),
          evidence: [leaseEvidence(lease)],
          since: leaseDeadline(lease) ?? renewed,
          onset: 'exact',
          reach: vital ? 'all' : undefined,
          plannedUntil:
            (released ? wantedSince(state, lapsed) : renewed) + handover,
          meanwhile: `Lease ${name} is waiting for its next leader.`,
          dependsOn: dependencies(state, lapsed),
          alike: leftByRollout ? undefined : sharedLapse(run),
          values: holderValues(lease, pods),
        };
      }),
    ),
};
