import { ClusterView } from '../core/ClusterView';
import { Finding } from '../core/Finding';
import { ObjectRef, ref, refOf } from '../core/refs';
import { Node } from './kinds/core';
import { nodeOutages } from './nodeOutage';

/** Stands for the nodes that fail together, where blaming one would be to pick a victim. */
export const ALL_NODES = ref(Node, '*');

export function isEveryNodeDown(state: ClusterView): boolean {
  const { items, complete } = state.list(Node);
  return (
    complete &&
    items.length > 0 &&
    state.memo(nodeOutages).size === items.length
  );
}

/** With no Ready node, whatever runs in a pod fails for that reason. The last nodes to go took it down. */
export function nodesIfAllDown(state: ClusterView): ObjectRef[] {
  if (!state.memo(isEveryNodeDown)) return [];
  return [...state.memo(nodeOutages).values()]
    .sort((a, b) => (b.since ?? state.now) - (a.since ?? state.now))
    .slice(0, 3)
    .map(each => refOf(each.node));
}

/** What a finding about a node that is down becomes when all the others are down too. */
export function noReadyNode(state: ClusterView): Partial<Finding> {
  if (!state.memo(isEveryNodeDown)) return {};
  return {
    severity: 'critical',
    clusterWide: true,
    alike: {
      key: 'no-ready-node',
      describe: ([first]) => ({
        object: ALL_NODES,
        title: `None of the ${state.known(Node).length} nodes is Ready`,
        explanation: `No pod can start anywhere, so look for what the nodes share. ${first.explanation}`,
      }),
    },
  };
}
