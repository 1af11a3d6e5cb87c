import { ClusterView } from '../core/ClusterView';
import { changedAt, conditionOf, createdAt } from '../core/objects';
import { earliest, MINUTE } from '../core/time';
import { Lease, Node } from './kinds/core';
import { controlPlaneLease, NODE_LEASES } from './leaseHolder';
import { isExpired, renewedAt } from './leaseTimes';

export interface NodeOutage {
  node: Node;
  lease?: Lease;
  /** The kubelet says nothing, as against saying that it is not ready. */
  silent: boolean;
  /** The kubelet waits for the network plugin. */
  noNetwork: boolean;
  since?: number;
}

/** The controller manager marks a silent node Unknown in under a minute. */
const CLOCK_TOLERANCE = 2 * MINUTE;

function newestRenewals(state: ClusterView): number[] {
  return state
    .known(Lease, NODE_LEASES)
    .flatMap(lease => renewedAt(lease) ?? [])
    .sort((a, b) => b - a);
}

/**
 * How far a node's clock is ahead, or behind if negative. The controller
 * manager watches whether a lease advances, not its age, so one that looks
 * old on a node that a live manager keeps Ready is written by a slow clock.
 */
export function clockOffset(
  state: ClusterView,
  node: Node,
): number | undefined {
  const lease = state.get(Lease, node.metadata.name, NODE_LEASES).object;
  const renewed = lease && renewedAt(lease);
  if (renewed === undefined || !conditionOf(node, 'Ready', 'True'))
    return undefined;
  const offset = renewed - state.now;
  if (offset > CLOCK_TOLERANCE) {
    const renewals = state.memo(newestRenewals);
    const typical = renewals[Math.floor(renewals.length / 2)];
    return renewed - typical > CLOCK_TOLERANCE ? offset : undefined;
  }
  const manager = controlPlaneLease(state, 'kube-controller-manager');
  const leading =
    Boolean(manager?.spec.holderIdentity) &&
    manager &&
    !isExpired(manager, state.now);
  return leading &&
    lease &&
    isExpired(lease, state.now) &&
    offset < -CLOCK_TOLERANCE
    ? offset
    : undefined;
}

function outageOf(state: ClusterView, node: Node): NodeOutage | undefined {
  const ready = conditionOf(node, 'Ready');
  const lease = state.get(Lease, node.metadata.name, NODE_LEASES).object;
  const stale =
    lease &&
    isExpired(lease, state.now) &&
    clockOffset(state, node) === undefined;
  if (stale || ready?.status === 'Unknown') {
    const since = earliest([
      stale ? renewedAt(lease) : undefined,
      ready?.status === 'Unknown' ? changedAt(ready) : undefined,
    ]);
    return { node, lease, silent: true, noNetwork: false, since };
  }
  if (ready?.status !== 'False') return undefined;
  const noNetwork = /network|cni/i.test(ready.message ?? '');
  return {
    node,
    lease,
    silent: false,
    noNetwork,
    since: changedAt(ready) ?? createdAt(node),
  };
}

/** The nodes that were read, and those known only by their lease, which is deleted with its owner. */
export function nodesInView(state: ClusterView): Node[] {
  const unread = state
    .known(Lease, NODE_LEASES)
    .map(lease => lease.metadata)
    .filter(
      ({ name, ownerReferences }) =>
        ownerReferences.some(owner => owner.kind === 'Node') &&
        state.get(Node, name).state === 'unread',
    )
    .map(({ name }) => Node.shape({ metadata: { name } }));
  return [...state.known(Node), ...unread];
}

/** The nodes that are silent or not ready, by name. */
export function nodeOutages(state: ClusterView): Map<string, NodeOutage> {
  const outages = nodesInView(state).flatMap(
    node => outageOf(state, node) ?? [],
  );
  return new Map(outages.map(outage => [outage.node.metadata.name, outage]));
}

export function isNodeDown(
  state: ClusterView,
  name: string | undefined,
): boolean {
  return name !== undefined && state.memo(nodeOutages).has(name);
}

export function isControlPlaneNode({ metadata: { labels } }: Node): boolean {
  return ['control-plane', 'master'].some(
    role => `node-role.kubernetes.io/${role}` in labels,
  );
}
