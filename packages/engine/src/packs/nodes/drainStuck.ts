import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { evidence } from '../../core/evidence';
import { Finding, Likeness } from '../../core/Finding';
import { listed, quote, sentences } from '../../core/prose';
import {
  describeRef,
  fullName,
  ObjectRef,
  ref,
  refKey,
  refOf,
} from '../../core/refs';
import { DAY, formatMoment, HOUR } from '../../core/time';
import { blockingBudget, podsToEvict } from '../../model/drain';
import { Node } from '../../model/kinds/core';
import { Pod } from '../../model/kinds/workloads';
import { isNodeDown } from '../../model/nodeOutage';
import {
  isDraining,
  isUpdateFailing,
  machineConfig,
  PlannedChange,
  plannedChange,
} from '../../model/plannedChange';

/** The machine-config operator gives a drain an hour. */
const ALLOWED = { automatic: HOUR, byHand: 7 * DAY };

const POOL_GROUP = 'machineconfiguration.openshift.io';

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

const nodesOf = (findings: readonly Finding[]) =>
  listed(findings.map(each => each.values?.node ?? ''));

/** The nodes of a pool that are stuck at the same step have one fault. */
function sharedPool(node: Node): Likeness | undefined {
  const [, pool] =
    /^rendered-(.+)-\w+$/.exec(machineConfig(node, 'desiredConfig') ?? '') ??
    [];
  if (!pool) return undefined;
  const reason = machineConfig(node, 'reason') ?? '';
  const draining = isDraining(node) || reason.includes('failed to drain');
  const fault = draining ? 'cannot be drained' : 'cannot be updated';
  return {
    key: `${pool}|${draining ? 'drain' : reason.replaceAll(node.metadata.name, '')}`,
    describe: findings => ({
      object: ref('MachineConfigPool', pool, undefined, POOL_GROUP),
      title: `${findings.length} nodes of MachineConfigPool ${pool} ${fault}`,
      explanation: `Nodes ${nodesOf(findings)} ${fault}, which holds up the pool. ${findings[0].explanation}`,
    }),
  };
}

function sharedBudget(budget: ObjectRef): Likeness {
  return {
    key: refKey(budget),
    describe: findings => ({
      object: budget,
      title: `${describeRef(budget)} blocks the drain of ${findings.length} nodes`,
      explanation: `It holds up ${nodesOf(findings)}. ${findings[0].explanation}`,
    }),
  };
}

function drainFinding(
  state: ClusterView,
  node: Node,
  { what, automatic, since }: PlannedChange,
): Finding {
  const { name } = node.metadata;
  // A mark without a date excuses nothing, as it would do so for ever.
  const plannedUntil =
    since && since + (automatic ? ALLOWED.automatic : ALLOWED.byHand);
  const reason = machineConfig(node, 'reason');
  const overdue =
    automatic &&
    (isUpdateFailing(node) || (plannedUntil ?? Infinity) <= state.now);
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
      evidence(node, sentences(`The node is ${what}.`, reason), since),
    ],
    since,
    onset: 'exact',
    role: overdue ? undefined : 'contributing',
    plannedUntil: overdue ? undefined : plannedUntil,
    meanwhile: `Node ${name} is ${what}.`,
    values: { node: name },
    alike: overdue ? sharedPool(node) : undefined,
  };
  const draining =
    overdue && (isDraining(node) || !machineConfig(node, 'desiredDrain'));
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
    alike: sharedBudget(refOf(budget)),
    title: `${describeRef(budget)} blocks the drain of node ${name}`,
    explanation: `Node ${name} is ${what}${from} but cannot be drained: its pod ${pod.metadata.name} may not be evicted, because ${describeRef(budget)} allows no disruption (${room}).`,
    evidence: [
      evidence(budget, `disruptionsAllowed: 0 (${room})`),
      ...finding.evidence,
    ],
  };
}

export const drainStuck: Check = {
  id: 'drain-stuck',
  acceptsRows: true,
  subject: 'nodes',
  finds: "Warning. A node's drain or update does not end.",
  graceSeconds: 0,
  *run(state) {
    for (const node of state.known(Node)) {
      const change = plannedChange(node);
      if (change && !isNodeDown(state, node.metadata.name))
        yield drainFinding(state, node, change);
    }
  },
};
