import { ClusterView } from '../core/ClusterView';
import { groupsOf } from '../core/collections';
import { PlatformComponent } from '../core/PlatformComponent';
import { ObjectRef, refKey, refOf } from '../core/refs';
import { MINUTE } from '../core/time';
import { componentOf } from './components';
import { Pod } from './kinds/workloads';
import { outageOn } from './nodeOutage';
import { ownerOf } from './ownership';
import {
  lastExit,
  PodTrouble,
  podTroubles,
  sandboxFailure,
} from './podTrouble';

/** A crash loop's start is only estimated. */
const ONSET_SLACK = 15 * MINUTE;

export interface FailingAgent extends PodTrouble {
  component: PlatformComponent;
  node: string;
}

export function componentOfPod(
  state: ClusterView,
  pod: Pod,
): PlatformComponent | undefined {
  return componentOf(state, ownerOf(state, pod), pod);
}

/** The pods that serve their own node and are in trouble, unless the node is down for another reason. */
export function failingAgents(state: ClusterView): FailingAgent[] {
  return state.memo(podTroubles).flatMap(trouble => {
    const node = trouble.pod.spec.nodeName;
    const component = componentOfPod(state, trouble.pod);
    return node &&
      component?.onEachNode &&
      outageOn(state, node)?.noNetwork !== false
      ? [{ ...trouble, component, node }]
      : [];
  });
}

/** The pods on a node that may set up the others' sandboxes: the known agents, or else all on the host's network. */
export function possibleNetworkPlugins(
  state: ClusterView,
  node: string,
): ObjectRef[] {
  const { items } = state.list(Pod, { node });
  const onHost = items.filter(pod => pod.spec.hostNetwork);
  const agents = items.filter(pod => {
    const component = componentOfPod(state, pod);
    return component?.subject === 'network' && component.onEachNode;
  });
  const hasPlugin = agents.some(
    pod => !componentOfPod(state, pod)?.onEachNode?.servesHost,
  );
  return (hasPlugin ? agents : onHost).map(refOf);
}

/** Images, volumes and memory do not come by the pod network. */
function mayLackNetwork(
  state: ClusterView,
  { pod, type, container }: PodTrouble,
): boolean {
  if (type === 'crashing')
    return !container || lastExit(container)?.reason !== 'OOMKilled';
  return (
    type === 'not-ready' &&
    Boolean(container?.state.running ?? sandboxFailure(state, pod))
  );
}

function troublesByWorkload(state: ClusterView): PodTrouble[][] {
  return groupsOf(
    state.memo(podTroubles),
    each => `${refKey(ownerOf(state, each.pod))}|${each.type}`,
  );
}

/**
 * The pods whose trouble follows from a fault in the network of some nodes, given with when it began on each.
 * A workload that fails elsewhere too, or failed before, has a fault of its own.
 */
export function cutOffPods(
  state: ClusterView,
  nodes: ReadonlyMap<string, number | undefined>,
  onHostToo = false,
): ObjectRef[] {
  const isCutOff = (trouble: PodTrouble) => {
    const { nodeName = '', hostNetwork } = trouble.pod.spec;
    return (
      nodes.has(nodeName) &&
      (onHostToo || !hostNetwork) &&
      (trouble.since ?? Infinity) >= (nodes.get(nodeName) ?? 0) - ONSET_SLACK &&
      mayLackNetwork(state, trouble)
    );
  };
  return state
    .memo(troublesByWorkload)
    .filter(troubles => troubles.every(isCutOff))
    .flat()
    .map(each => refOf(each.pod));
}
