import { ClusterView } from '../../core/ClusterView';
import { changedAt, conditionOf } from '../../core/objects';
import { Event, Node } from '../../model/kinds/core';
import { Pod } from '../../model/kinds/workloads';
import { isPlatformNamespace } from '../../model/platform';
import { isPastRefusal } from '../../model/refusals';
import { lastSeen } from '../../model/warnings';
import { WarningSeries } from '../../model/warningSeries';

function nodeTaints(state: ClusterView): Set<string | undefined> {
  return new Set(
    state.known(Node).flatMap(node => node.spec.taints.map(each => each.key)),
  );
}

/** The scheduler passed over nodes that were down, and none is down now. */
function awaitsNodesThatAreBack(
  state: ClusterView,
  { message = '' }: Event,
): boolean {
  const taint = /node\.kubernetes\.io\/(unreachable|not-ready)/.exec(
    message,
  )?.[0];
  return (
    taint !== undefined &&
    !state.paste &&
    state.coverageOf(Node) === 'read' &&
    !state.memo(nodeTaints).has(taint)
  );
}

/** Events outlive their trouble: the pod or node may be gone, the pod ready since, or the refused pods created. */
export function isOver(
  state: ClusterView,
  { object, events }: WarningSeries,
): boolean {
  if (isPastRefusal(state, events[0])) return true;
  if (object.group) return false;
  if (object.kind === 'Node')
    return state.get(Node, object.name).state === 'missing';
  if (object.kind !== 'Pod') return false;
  if (awaitsNodesThatAreBack(state, events[0])) return true;
  const pod = isPlatformNamespace(state, object.namespace)
    ? state.get(Pod, object.name, object.namespace)
    : state.peek(Pod, object.name, object.namespace);
  if (!pod.object) return pod.state === 'missing';
  return (
    (changedAt(conditionOf(pod.object, 'Ready', 'True')) ?? 0) >=
    (lastSeen(events[0]) ?? Infinity)
  );
}
