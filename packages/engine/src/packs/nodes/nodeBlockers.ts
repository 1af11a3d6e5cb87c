import type { Facts } from '@cluster-health/backstage-plugin-cluster-health-common';
import { BlockerCheck, Obstacle } from '../../core/BlockerCheck';
import { ClusterView } from '../../core/ClusterView';
import { distinct } from '../../core/collections';
import { formatMinor, minorVersion, nextMinor } from '../../core/minorVersion';
import { conditionOf } from '../../core/objects';
import { listed, plural } from '../../core/prose';
import { ref, refOf } from '../../core/refs';
import { Node } from '../../model/kinds/core';
import { kubernetesVersion } from '../../model/kubernetesVersion';
import { isControlPlaneNode, isNodeDown } from '../../model/nodeOutage';
import { whyUnseen } from '../../model/whyUnseen';

/** Kubelets from this version on may be three minor versions behind the API server, and older ones two. */
const WIDER_SKEW_FROM = minorVersion('1.25') ?? 0;

function readyNodes(state: ClusterView): Node[] {
  return state
    .known(Node)
    .filter(
      node =>
        conditionOf(node, 'Ready', 'True') &&
        !isNodeDown(state, node.metadata.name),
    );
}

export function nodeFacts(state: ClusterView): Facts {
  if (state.coverageOf(Node) !== 'read') return {};
  const ready = state.memo(readyNodes).length;
  return { nodes: { ready, total: state.known(Node).length } };
}

function versionOf(node: Node): string | undefined {
  return node.status.nodeInfo.kubeletVersion;
}

/** API servers may be only one minor version apart, so one upgrade must end before the next. */
function leftBehind(controlPlane: Node[]): Obstacle[] {
  const minorOf = (node: Node) => minorVersion(versionOf(node));
  const newest = Math.max(...controlPlane.map(node => minorOf(node) ?? 0));
  return controlPlane
    .filter(node => (minorOf(node) ?? newest) < newest)
    .map(node => ({
      object: refOf(node),
      message: `The upgrade to ${formatMinor(newest)} is not finished: the control plane's node ${node.metadata.name} is at ${versionOf(node)}.`,
    }));
}

export const kubeletSkew: BlockerCheck = {
  id: 'kubelet-version-skew',
  finds:
    'A kubelet would be more than three minor versions behind the API server; more than two, if it is older than 1.25. Or control-plane nodes differ in their minor version.',
  *run(state) {
    yield* whyUnseen(state, Node);
    const target = nextMinor(state.memo(kubernetesVersion));
    if (!target) return;
    // A virtual node's version is that of no kubelet.
    const nodes = state
      .known(Node)
      .filter(node => node.metadata.labels.type !== 'virtual-kubelet');
    if (!state.probes.version && !nodes.some(isControlPlaneNode))
      yield {
        unseen:
          "The API server's version: the newest kubelet's stands in for it.",
      };
    yield* leftBehind(nodes.filter(isControlPlaneNode));
    for (const [version, some] of Map.groupBy(nodes, versionOf)) {
      const minor = minorVersion(version);
      if (minor === undefined) {
        yield {
          unseen: `Kubelet versions: not reported by ${plural(some.length, 'node')}.`,
        };
        continue;
      }
      const allowed = minor < WIDER_SKEW_FROM ? 2 : 3;
      if (target - minor <= allowed) continue;
      yield* some.map(node => ({
        object: refOf(node),
        message: `The kubelet of node ${node.metadata.name} is at ${version}, which may be ${allowed} minor versions behind the API server. Kubernetes ${formatMinor(target)} would be ${target - minor} ahead.`,
      }));
    }
  },
};

function whyClosed(node: Node): string | undefined {
  if (node.spec.unschedulable) return 'cordoned';
  if (conditionOf(node, 'NetworkUnavailable', 'True'))
    return 'without a network';
  const taint = node.spec.taints.find(
    each => each.effect !== 'PreferNoSchedule',
  );
  return taint && `tainted ${taint.key}`;
}

export const noSchedulableNode: BlockerCheck = {
  id: 'no-schedulable-node',
  finds: 'No node is Ready, uncordoned, and free of taints that keep pods off.',
  *run(state) {
    const reasons = state.memo(readyNodes).map(whyClosed);
    if (reasons.includes(undefined)) return;
    const { length } = state.known(Node);
    const none = length ? 'No node is Ready.' : 'The cluster has no node.';
    yield (
      whyUnseen(state, Node)[0] ?? {
        object: ref('Component', 'nodes'),
        message: reasons.length
          ? `No node takes an ordinary pod. Those that are Ready are ${listed(distinct(reasons))}.`
          : none,
      }
    );
  },
};
