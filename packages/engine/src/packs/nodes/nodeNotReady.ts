import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { evidence } from '../../core/evidence';
import { Finding, Likeness } from '../../core/Finding';
import { conditionOf, createdAt } from '../../core/objects';
import { listed, quote, sentences } from '../../core/prose';
import { ObjectRef, ref, refOf, refsOf } from '../../core/refs';
import { HOUR, isWithin, MINUTE } from '../../core/time';
import { Node } from '../../model/kinds/core';
import {
  isEveryNodeDown,
  NodeOutage,
  nodeOutages,
} from '../../model/nodeOutage';
import { ReportedNode, reportedNodes } from '../../model/reportedNodes';
import {
  ALL_NODES,
  noReadyNode,
  outageFinding,
  podsOnDownNode,
} from './outageFinding';

/** With no node left, nothing is gained by waiting longer than for a silent one. */
const LAST_NODE_SECONDS = 300;

/** Nodes that all lack a network lack the same plugin. */
const SHARED_NETWORK: Likeness = {
  key: 'no-pod-network',
  describe: findings => ({
    object: ALL_NODES,
    title: `${findings.length} nodes are NotReady: they have no pod network`,
    explanation: `Nodes ${listed(findings.map(each => each.object.name))} all wait for the network plugin. ${findings[0].explanation}`,
  }),
};

function notReady(state: ClusterView, outage: NodeOutage): Finding {
  const { node, noNetwork, since = state.now } = outage;
  const { name } = node.metadata;
  const finding = outageFinding(state, outage);
  const joining = since - (createdAt(node) ?? 0) < MINUTE;
  const plugins = podsOnDownNode(state, outage).filter(
    pod => noNetwork && pod.spec.hostNetwork,
  );
  return {
    meanwhile: joining ? `Node ${name} is joining the cluster.` : undefined,
    ...finding,
    severity: 'warning',
    effect: `node ${name} is not ready`,
    title: `Node ${name} ${joining ? 'has never become Ready' : 'is NotReady'}${noNetwork ? ': it has no pod network' : ''}`,
    explanation: sentences(
      `The kubelet of node ${name} runs, but reports that it is not ready: ${quote(conditionOf(node, 'Ready')?.message)}`,
      'No new pod is placed there.',
    ),
    dependsOn: refsOf(
      finding.dependsOn,
      plugins,
      noNetwork && !plugins.length && state.memo(pluginsRead),
    ),
    graceSeconds:
      !joining && state.memo(isEveryNodeDown) ? LAST_NODE_SECONDS : undefined,
    alike: noNetwork && !finding.plannedUntil ? SHARED_NETWORK : undefined,
    ...noReadyNode(state),
  };
}

/** A row reads NotReady whether the kubelet says so or is silent, and does not tell since when. */
function fromRow(state: ClusterView, outage: NodeOutage): Finding {
  const { name } = outage.node.metadata;
  const created = createdAt(outage.node);
  const isNew =
    !outage.node.spec.unschedulable && isWithin(created, HOUR, state.now);
  const finding = outageFinding(state, {
    ...outage,
    since: isNew ? created : undefined,
  });
  return {
    meanwhile: isNew ? `Node ${name} is joining the cluster.` : undefined,
    ...finding,
    onset: undefined,
    severity: 'warning',
    title: `Node ${name} is NotReady`,
    explanation: `Node ${name} is NotReady: its kubelet is silent, or reports a fault such as a missing pod network. No new pod is placed there.`,
    evidence: [evidence(outage.node, 'Its row reads NotReady.')],
    alike: {
      key: 'not-ready-rows',
      describe: findings => ({
        object: ALL_NODES,
        title: `${findings.length} nodes are NotReady`,
        explanation: `Nodes ${listed(
          findings.map(each => each.object.name),
          6,
        )} are NotReady, so look for what they share: the pod network, their certificates, or the way to the API server.`,
      }),
    },
  };
}

/** Pods are read on a few nodes only. A plugin that fails there is the likely cause on the rest too. */
function pluginsRead(state: ClusterView): ObjectRef[] {
  return state
    .memo(nodeOutages)
    .filter(outage => outage.noNetwork)
    .flatMap(outage => podsOnDownNode(state, outage))
    .filter(pod => pod.spec.hostNetwork)
    .map(refOf);
}

/** The operators' own grace periods decide, as a planned reboot cannot be seen without the Node. */
function reported({ name, since, evidence: report }: ReportedNode): Finding {
  return {
    object: ref(Node, name),
    severity: 'warning',
    title: `Node ${name} is NotReady`,
    explanation: `The Node was not read, but OpenShift's operators report: ${quote(report.text, 420)}`,
    evidence: [report],
    since,
    role: 'contributing',
    values: { node: name },
  };
}

export const nodeNotReady: Check = {
  id: 'node-not-ready',
  acceptsRows: true,
  subject: 'nodes',
  finds:
    'Warning. `Ready=False`; where Nodes were not read, as ClusterOperators report it. Critical after 5 min if no node is Ready.',
  graceSeconds: 900,
  run: state => [
    ...state
      .memo(nodeOutages)
      .filter(each => !each.silent)
      .map(outage =>
        state.isRow(outage.node) && !conditionOf(outage.node, 'Ready')?.message
          ? fromRow(state, outage)
          : notReady(state, outage),
      ),
    ...state.memo(reportedNodes).map(reported),
  ],
};
