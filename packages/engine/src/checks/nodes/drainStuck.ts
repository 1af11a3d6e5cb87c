import { ClusterView } from '../../state/ClusterView';
import { ObjectOf } from '../../state/kinds';
import { selects } from '../../state/objects';
import { describeRef, fullName, refKey, refOf } from '../../state/refs';
import { listed, quote, sentences } from '../../util/prose';
import { DAY, formatMoment, HOUR } from '../../util/time';
import { Check, Finding } from '../Check';
import { evidence } from '../evidence';
import { isActive, ownerOf, Pod } from '../workloads/ownership';
import { isNodeDown, Node } from './nodeOutage';
import { machineConfig, PlannedChange, plannedChange } from './plannedChange';

/** The machine-config operator gives a drain an hour. */
const ALLOWED = { automatic: HOUR, byHand: 7 * DAY };

/** The pods that a drain must still move. */
function podsToEvict(state: ClusterView, node: string): Pod[] {
  return state
    .list('Pod', { node })
    .items.filter(
      pod => isActive(pod) && !['DaemonSet', 'Pod'].includes(ownerOf(pod).kind),
    );
}

function blockingBudget(
  state: ClusterView,
  pods: Pod[],
): { budget: ObjectOf<'PodDisruptionBudget'>; pod: Pod } | undefined {
  for (const pod of pods) {
    const budget = state
      .list('PodDisruptionBudget', { namespace: pod.metadata.namespace })
      .items.find(
        ({ spec, status }) =>
          status.disruptionsAllowed === 0 &&
          spec.selector &&
          selects(spec.selector, pod.metadata.labels),
      );
    if (budget) return { budget, pod };
  }
  return undefined;
}

function describeLeftovers(pods: Pod[]): string | undefined {
  const pinned = pods.find(
    pod => pod.metadata.annotations['karpenter.sh/do-not-disrupt'],
  );
  if (pinned)
    return `Pod ${fullName(pinned.metadata)} holds it with karpenter.sh/do-not-disrupt.`;
  return pods.length
    ? `Still on it: ${listed(pods.map(pod => fullName(pod.metadata)))}.`
    : undefined;
}

function drainFinding(
  state: ClusterView,
  node: Node,
  { what, automatic, since }: PlannedChange,
  now: number,
): Finding {
  const { name } = node.metadata;
  // A mark without a date excuses nothing, as it would do so for ever.
  const plannedUntil =
    since && since + (automatic ? ALLOWED.automatic : ALLOWED.byHand);
  const reason = machineConfig(node, 'reason');
  const degraded = machineConfig(node, 'state') === 'Degraded';
  const overdue = automatic && (degraded || (plannedUntil ?? Infinity) <= now);
  const from = since === undefined ? '' : ` (since ${formatMoment(since)})`;
  const finding: Finding = {
    object: refOf(node),
    identity: refKey(refOf(node)),
    severity: 'warning',
    title: overdue
      ? `Node ${name} is stuck ${what}`
      : `Node ${name} is ${what}`,
    explanation: sentences(
      `Node ${name} is ${what}${from}, and takes no new pods.`,
      reason && `It reports ${quote(reason)}`,
    ),
    evidence: [
      evidence(refOf(node), sentences(`The node is ${what}.`, reason), since),
    ],
    since,
    sudden: true,
    supporting: !overdue,
    plannedUntil: overdue ? undefined : plannedUntil,
    meanwhile: `Node ${name} is ${what}.`,
    values: { node: name },
    // Nodes that report the same error have the same fault.
    dependsOn: reason
      ? state
          .known('Node')
          .filter(each => machineConfig(each, 'reason') === reason)
          .slice(0, 1)
          .map(refOf)
      : [],
  };
  const drained = machineConfig(node, 'desiredDrain');
  const draining =
    overdue &&
    (!drained || drained !== machineConfig(node, 'lastAppliedDrain'));
  const pods = draining ? podsToEvict(state, name) : [];
  const { budget, pod } = blockingBudget(state, pods) ?? {};
  if (!budget || !pod)
    return {
      ...finding,
      explanation: sentences(finding.explanation, describeLeftovers(pods)),
    };
  const { currentHealthy, desiredHealthy } = budget.status;
  const room = `${currentHealthy} healthy, ${desiredHealthy} required`;
  return {
    ...finding,
    object: refOf(budget),
    alsoAbout: [refOf(node)],
    // Every node that this budget holds up is part of one fault.
    dependsOn: [refOf(budget)],
    title: `${describeRef(refOf(budget))} blocks the drain of node ${name}`,
    explanation: `Node ${name} is ${what}${from} but cannot be drained: its pod ${pod.metadata.name} may not be evicted, because ${describeRef(refOf(budget))} allows no disruption (${room}).`,
    evidence: [
      evidence(refOf(budget), `disruptionsAllowed: 0 (${room})`),
      ...finding.evidence,
    ],
  };
}

export const drainStuck: Check = {
  id: 'drain-stuck',
  subject: 'nodes',
  graceSeconds: 0,
  run: (state, now) =>
    state.known('Node').flatMap(node => {
      const change = plannedChange(node);
      return change && !isNodeDown(state, node.metadata.name, now)
        ? [drainFinding(state, node, change, now)]
        : [];
    }),
};
