import { ClusterView } from '../../core/ClusterView';
import { changedAt, conditionOf } from '../../core/objects';
import { Node } from '../../model/kinds/core';
import { Pod } from '../../model/kinds/workloads';
import { isPastRefusal } from '../../model/refusals';
import { lastSeen } from '../../model/warnings';
import { WarningSeries } from '../../model/warningSeries';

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
  const pod = state.get(Pod, object.name, object.namespace);
  if (!pod.object) return pod.state === 'missing';
  return (
    (changedAt(conditionOf(pod.object, 'Ready', 'True')) ?? 0) >=
    (lastSeen(events[0]) ?? Infinity)
  );
}
