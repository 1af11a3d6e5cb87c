import { ClusterView } from '../core/ClusterView';
import { changedAt, conditionOf, createdAt } from '../core/objects';
import { ObjectRef, refOf } from '../core/refs';
import { earliest, MINUTE } from '../core/time';
import { Lease, Node } from './kinds/core';
import {
  controlPlaneLease,
  isExpired,
  isHeld,
  NODE_LEASES,
  renewedAt,
} from './leases';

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
  const leading = manager && isHeld(manager, state.now);
  const slow =
    lease && isExpired(lease, state.now) && offset < -CLOCK_TOLERANCE;
  return leading && slow ? offset : undefined;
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
  const since = changedAt(ready) ?? createdAt(node);
  return { node, lease, silent: false, noNetwork, since };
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

/** The nodes that are silent or not ready. */
export function nodeOutages(state: ClusterView): readonly NodeOutage[] {
  return nodesInView(state).flatMap(node => outageOf(state, node) ?? []);
}

function byName(state: ClusterView): Map<string | undefined, NodeOutage> {
  return new Map(
    state.memo(nodeOutages).map(each => [each.node.metadata.name, each]),
  );
}

export function outageOn(
  state: ClusterView,
  node: string | undefined,
): NodeOutage | undefined {
  return state.memo(byName).get(node);
}

export function isNodeDown(
  state: ClusterView,
  node: string | undefined,
): boolean {
  return outageOn(state, node) !== undefined;
}

export function isControlPlaneNode({ metadata: { labels } }: Node): boolean {
  return ['control-plane', 'master'].some(
    role => `node-role.kubernetes.io/${role}` in labels,
  );
}

export function isEveryNodeDown(state: ClusterView): boolean {
  const { items, complete } = state.list(Node);
  return (
    complete &&
    items.length > 0 &&
    state.memo(nodeOutages).length === items.length
  );
}

/** With no Ready node, whatever runs in a pod fails for that reason. The last nodes to go took it down. */
export function nodesIfAllDown(state: ClusterView): ObjectRef[] {
  if (!state.memo(isEveryNodeDown)) return [];
  return state
    .memo(nodeOutages)
    .toSorted((a, b) => (b.since ?? state.now) - (a.since ?? state.now))
    .slice(0, 3)
    .map(each => refOf(each.node));
}
