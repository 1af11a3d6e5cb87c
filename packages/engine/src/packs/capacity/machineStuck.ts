import { ClusterView } from '../../core/ClusterView';
import { evidence } from '../../core/evidence';
import { Finding, Likeness } from '../../core/Finding';
import { groupOf } from '../../core/Kind';
import { quote, sentences } from '../../core/prose';
import {
  describeRef,
  ObjectRef,
  ref,
  refKey,
  refOf,
  refsOf,
} from '../../core/refs';
import { SECOND } from '../../core/time';
import { KUBELET_CLIENT, openRequests } from '../../model/certificateRequests';
import { partsOf } from '../../model/controllers';
import { conventionalComplaints } from '../../model/conventions';
import { blockingBudget, podsToEvict } from '../../model/drain';
import { Node } from '../../model/kinds/core';
import { mentionedIn } from '../../model/mentionedIn';
import { resourceCheck } from '../../model/resourceCheck';
import { genericKinds, referredTo } from '../../model/resources';
import { warningsAbout } from '../../model/warnings';
import { awaitedByMachine } from './awaitedByMachine';
import {
  AUTOSCALER,
  clusterApiControllers,
  machineControllers,
  NEW_PODS,
} from './components';
import {
  ClusterApiMachine,
  Machine,
  OpenShiftMachine,
  OpenShiftMachineSet,
} from './machineKinds';
import { waitingFor } from './waitingPods';

/** Its set or control plane first, and its cluster last. They only sum up their machines. */
function ownersOf({ apiVersion, metadata, spec }: Machine): ObjectRef[] {
  const { namespace, labels, ownerReferences } = metadata;
  const above = (kind: string, name?: string) =>
    name && ref(kind, name, namespace, groupOf(apiVersion));
  return refsOf(
    ownerReferences.map(({ kind = '', name, apiVersion: version = '' }) =>
      ref(kind, name, namespace, groupOf(version)),
    ),
    above('MachineDeployment', labels['cluster.x-k8s.io/deployment-name']),
    above('Cluster', spec.clusterName),
  );
}

function sameSet(owner: ObjectRef, fault: string): Likeness {
  return {
    key: `${refKey(owner)}|${fault}`,
    describe: findings => ({
      object: owner,
      title: `${findings.length} Machines of ${describeRef(owner)} ${fault}`,
    }),
  };
}

/** What the provider's own object for the machine says, where that is at hand. */
function providersError(state: ClusterView, part: ObjectRef) {
  const kind = state
    .memo(genericKinds)
    .find(each => each.kind === part.kind && each.group === part.group);
  const object = kind && state.peek(kind, part.name, part.namespace).object;
  // Its Ready condition may only count the steps that are done.
  const [said] = (object ? conventionalComplaints(object) : [])
    .flatMap(each => each.message ?? [])
    .filter(each => !/^\d+ of \d+ /.test(each));
  return said ?? warningsAbout(state, part)[0]?.message;
}

function leaving(
  state: ClusterView,
  machine: Machine,
  finding: Finding,
): Partial<Finding> {
  const { name = '' } = machine.status.nodeRef;
  const isLocal = state.peek(Node, name).state === 'found';
  const { budget, pod } =
    (isLocal && blockingBudget(state, podsToEvict(state, name))) || {};
  if (!budget || !pod) return {};
  const fault = `${describeRef(budget)} blocks the deletion of ${describeRef(machine)}`;
  return {
    object: refOf(budget),
    identity: refKey(refOf(machine)),
    alsoAbout: [refOf(machine)],
    title: fault,
    explanation: `${fault}: it allows no disruption, so pod ${pod.metadata.name} may not be evicted from node ${name}. ${finding.explanation}`,
    evidence: [evidence(budget, 'disruptionsAllowed: 0'), ...finding.evidence],
    alike: {
      key: refKey(refOf(budget)),
      describe: ({ length }) => ({
        title: `${describeRef(budget)} blocks the deletion of ${length} Machines`,
      }),
    },
  };
}

const JOIN_SECONDS = 1800;

export const machineStuck = resourceCheck<Machine>({
  id: 'machine-stuck',
  subject: 'capacity',
  finds:
    'Warning. A Machine has failed, does not become a node, or does not end.',
  acceptsRows: true,
  graceSeconds: JOIN_SECONDS,
  kinds: [OpenShiftMachine, ClusterApiMachine],
  refine(machine, { state, finding, complaint }) {
    const { metadata, spec, status } = machine;
    const isLeaving = metadata.deletionTimestamp !== undefined;
    const hasFailed = complaint.stage === 'failed';
    const node = status.nodeRef.name
      ? ref(Node, status.nodeRef.name)
      : undefined;
    const owners = ownersOf(machine);
    const parts = spec.references.map(each => referredTo(state, machine, each));
    const error = parts
      .map(each => providersError(state, each))
      .find(each => each && !finding.explanation.includes(each));
    const isComing = !node && !isLeaving;
    const awaited = isComing ? awaitedByMachine(state, machine) : undefined;
    const group = awaited ? owners.at(-1) : owners[0];
    const grace =
      (isComing && !hasFailed ? JOIN_SECONDS : finding.graceSeconds) ?? 0;
    // A machine that is merely on its way in or out is no reason for anything.
    const isOverdue =
      hasFailed || (finding.since ?? 0) + grace * SECOND <= state.now;
    const labels = { ...metadata.labels, ...spec.metadata.labels };
    const pods = isComing && isOverdue ? waitingFor(state, labels) : [];
    return {
      severity: 'warning',
      explanation: sentences(
        finding.explanation,
        error && `Its provider says ${quote(error, 260)}`,
      ),
      graceSeconds: grace,
      meanwhile: `${describeRef(machine)} is being ${isLeaving ? 'deleted' : 'set up'}.`,
      dependsOn: refsOf(
        mentionedIn(state, complaint.message),
        awaited,
        !hasFailed &&
          [machineControllers, ...clusterApiControllers].flatMap(each =>
            partsOf(state, each),
          ),
        !hasFailed && !isLeaving && node,
        status.phase === 'Provisioned' &&
          state
            .memo(openRequests)
            .filter(each => each.spec.signerName === KUBELET_CLIENT)
            .slice(0, 5),
      ),
      explains: refsOf(
        owners,
        parts,
        (hasFailed || (isLeaving && isOverdue)) && node,
        pods.map(each => each.object),
        pods.length && AUTOSCALER,
      ),
      alike:
        group &&
        sameSet(group, isLeaving ? 'are stuck deleting' : 'are not nodes'),
      reach: isLeaving ? [] : NEW_PODS,
      values: {
        kind: `machines.${groupOf(machine.apiVersion)}`,
        namespace: metadata.namespace ?? 'default',
        name: metadata.name,
      },
      ...(isLeaving && isOverdue && leaving(state, machine, finding)),
    };
  },
});

export const machineSetFailing = resourceCheck({
  id: 'machine-set-failing',
  subject: 'capacity',
  finds: 'Warning. An OpenShift MachineSet reports an error.',
  runbook: machineStuck.id,
  kinds: [OpenShiftMachineSet],
  controller: machineControllers,
  refine: () => ({ reach: NEW_PODS }),
});
