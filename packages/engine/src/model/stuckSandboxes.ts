import { ClusterView } from '../core/ClusterView';
import { distinct } from '../core/collections';
import { ref, refKey } from '../core/refs';
import { Event, Node } from './kinds/core';
import { Pod } from './kinds/workloads';
import { isNodeDown } from './nodeOutage';
import { ownerOf } from './ownership';
import { podTroubles, sandboxFailure } from './podTrouble';
import { isRunning } from './warnings';

/** Stands for whichever plugin the cluster has. */
export const POD_NETWORK = ref('Component', 'pod-network');

const OF_NETWORK = /network|\bcni\b/i;
const NO_ADDRESS =
  /no IP addresses available|failed to assign an IP address|no (?:more )?(?:available|free) (?:IP|address|affine)|no IPs (?:currently )?available|IPAM allocated only|Assigned 0 out of|range is full|ranges are exhausted|not enough IPs|postIpamFailure|InsufficientFreeAddresses|SubnetIsFull/i;
/** A further network that a pod asks for is its owner's to define. */
const OWN_NETWORK =
  /network-?attachment-?definition.{0,300}not found|cannot find a network-attachment|whereabouts/i;
/** What nodes of one subnet or one template have in common. */
const GROUP_LABELS = {
  'topology.kubernetes.io/zone': 'zone',
  'eks.amazonaws.com/nodegroup': 'node group',
  'karpenter.sh/nodepool': 'node pool',
  'cloud.google.com/gke-nodepool': 'node pool',
  'kubernetes.azure.com/agentpool': 'node pool',
};

export interface StuckSandbox {
  pod: Pod;
  node: string;
  event: Event;
  since?: number;
  /** What fails. `addresses`: the network has none to give. */
  fault: 'addresses' | 'network' | 'own-network' | 'runtime';
}

function faultIn(message = ''): StuckSandbox['fault'] {
  if (OWN_NETWORK.test(message)) return 'own-network';
  if (NO_ADDRESS.test(message)) return 'addresses';
  return OF_NETWORK.test(message) ? 'network' : 'runtime';
}

/** The pods on Ready nodes that keep getting no sandbox. */
export function stuckSandboxes(state: ClusterView): StuckSandbox[] {
  return state.memo(podTroubles).flatMap(({ pod, type, since }) => {
    const { nodeName: node } = pod.spec;
    const event =
      type === 'not-ready' &&
      pod.status.phase === 'Pending' &&
      sandboxFailure(state, pod);
    return node &&
      event &&
      isRunning(event, state.now) &&
      !isNodeDown(state, node)
      ? [{ pod, node, event, since, fault: faultIn(event.message) }]
      : [];
  });
}

/** One workload's pods may fail for a reason of their own, but not for want of addresses. */
export function isBeyondOneWorkload(
  state: ClusterView,
  stuck: readonly StuckSandbox[],
): boolean {
  const shared = stuck.filter(each => each.fault !== 'own-network');
  const owners = distinct(shared.map(each => refKey(ownerOf(state, each.pod))));
  const tenants = distinct(stuck.map(each => each.pod.metadata.namespace));
  return (
    owners.length > 1 ||
    tenants.length > 2 ||
    stuck.some(each => each.fault === 'addresses')
  );
}

/** "zone a", if these nodes have that in common and others do not. */
export function sharedByNodes(
  state: ClusterView,
  names: readonly string[],
): string | undefined {
  for (const [label, word] of Object.entries(GROUP_LABELS)) {
    const [value, ...others] = new Set(
      names.map(name => state.peek(Node, name).object?.metadata.labels[label]),
    );
    if (
      value &&
      !others.length &&
      state.known(Node).some(node => node.metadata.labels[label] !== value)
    )
      return `${word} ${value}`;
  }
  return undefined;
}
