import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { conditionEvidence, evidence } from '../../core/evidence';
import { conditionOf, describeLabels } from '../../core/objects';
import { quote, sentences } from '../../core/prose';
import { ObjectRef, ref, refsOf } from '../../core/refs';
import { bySince } from '../../core/time';
import { Node } from '../../model/kinds/core';
import { Pod } from '../../model/kinds/workloads';
import { controlPlaneLease } from '../../model/leases';
import { nodesPassedOver } from '../../model/nodesPassedOver';
import { isPlatformNamespace } from '../../model/platform';
import { PodTrouble, podTroubles } from '../../model/podTrouble';
import { podFindings } from './podFindings';
import { PodVerdict } from './PodVerdict';

/** Reasons that lie with the pod, so that another pod's equal message is no common cause. */
const OWN_REASONS = /selector|affinity|ports|volume/i;

const refusalOf = (pod: Pod) =>
  conditionOf(pod, 'PodScheduled', 'False')?.message ?? '';

const lacksRoom = (refusal: string) =>
  /Insufficient (cpu|memory)|Too many pods/.test(refusal) &&
  !OWN_REASONS.test(refusal);

const UNINITIALIZED = 'node.cloudprovider.kubernetes.io/uninitialized';

function hasUninitializedNode(state: ClusterView): boolean {
  return state
    .known(Node)
    .some(({ spec }) => spec.taints.some(each => each.key === UNINITIALIZED));
}

/** New nodes carry a taint until the cloud controller manager has set them up. */
function awaitedCloudController(state: ClusterView, pod: Pod): ObjectRef[] {
  const refusal = refusalOf(pod);
  // Newer schedulers do not name the taint.
  const waits =
    refusal.includes(UNINITIALIZED) ||
    (refusal.includes('taint(s)') && state.memo(hasUninitializedNode));
  const lease = waits && controlPlaneLease(state, 'cloud-controller-manager');
  return refsOf(lease);
}

function platformQueues(state: ClusterView): Map<string, PodTrouble[]> {
  const waiting = state
    .memo(podTroubles)
    .filter(each => isPlatformNamespace(state, each.pod.metadata.namespace))
    .sort(bySince(state.now));
  return Map.groupBy(waiting, each => refusalOf(each.pod));
}

/** The platform pod that has waited longest for the same lack of room. */
function firstInLine(state: ClusterView, pod: Pod): ObjectRef[] {
  const refusal = refusalOf(pod);
  if (
    OWN_REASONS.test(refusal) ||
    !isPlatformNamespace(state, pod.metadata.namespace)
  )
    return [];
  return refsOf(state.memo(platformQueues).get(refusal)?.[0].pod);
}

function refused(state: ClusterView, pod: Pod, subject: string): PodVerdict {
  const condition = conditionOf(pod, 'PodScheduled');
  const selector = describeLabels(pod.spec.nodeSelector);
  return {
    fault: 'cannot be scheduled',
    explanation: sentences(
      `No node can take ${subject}: ${quote(refusalOf(pod).replace(/ preemption:.*/s, ''), 320)}`,
      selector && `It asks for nodes labelled ${selector}.`,
    ),
    evidence: condition ? [conditionEvidence(pod, condition)] : [],
    error: lacksRoom(refusalOf(pod))
      ? {
          text: refusalOf(pod).replace(
            /^.*?are available: | preemption:.*/gs,
            '',
          ),
          reporter: 'scheduler',
          suspects: [ref(Node, '*')],
        }
      : undefined,
    dependsOn: [
      ...nodesPassedOver(state, refusalOf(pod), pod.spec.nodeSelector),
      ...awaitedCloudController(state, pod),
      ...firstInLine(state, pod),
    ],
  };
}

function overlooked(state: ClusterView, pod: Pod, subject: string): PodVerdict {
  const { schedulerName = 'default-scheduler' } = pod.spec;
  const lease = controlPlaneLease(
    state,
    schedulerName === 'default-scheduler' ? 'kube-scheduler' : schedulerName,
  );
  return {
    fault: 'is not being scheduled',
    explanation: `${subject} has no node and no scheduling condition, so ${schedulerName} has not looked at it.`,
    evidence: [
      evidence(pod, 'Pending, with no node and no PodScheduled condition'),
    ],
    dependsOn: refsOf(lease),
  };
}

export const podUnschedulable: Check = {
  id: 'pod-unschedulable',
  acceptsRows: true,
  subject: 'workloads',
  finds: 'Warning. No node fits a pod, or no scheduler has looked at it.',
  graceSeconds: 900,
  run: state =>
    podFindings(
      state,
      ['unschedulable', 'unscheduled'],
      ({ pod, type }, subject) =>
        type === 'unschedulable'
          ? refused(state, pod, subject)
          : overlooked(state, pod, subject),
    ),
};
