import { ClusterView } from '../../core/ClusterView';
import { isCoreKind, ObjectRef, refOf } from '../../core/refs';
import { Service } from '../../model/kinds/apiServer';
import { Pod } from '../../model/kinds/workloads';
import {
  deploymentOfReplicaSet,
  ownerOf,
  podsOf,
  WORKLOAD_KINDS,
  workloadNameOfPod,
} from '../../model/ownership';
import { podsBehind, workloadsBehind } from '../../model/serviceBackend';
import { unreadPods } from '../../model/unreadPods';

/** A Service needs its pods and their workloads, and a workload needs its pods. */
export function needs(state: ClusterView, object: ObjectRef): ObjectRef[] {
  const { kind, name, namespace } = object;
  if (!isCoreKind(object, kind)) return [];
  if (kind === 'ReplicaSet') return [deploymentOfReplicaSet(name, namespace)];
  if (kind === 'Service') {
    const service = state.get(Service, name, namespace).object;
    return service
      ? [...podsBehind(state, service), ...workloadsBehind(state, service)].map(
          refOf,
        )
      : [];
  }
  const workloadKind = WORKLOAD_KINDS.find(each => each.kind === kind);
  if (!workloadKind) return [];
  const workload = state.get(workloadKind, name, namespace).object;
  const unread = unreadPods(state, namespace, `${name}-`).filter(
    pod => workloadNameOfPod(pod.name) === name,
  );
  if (workload) return [...podsOf(state, workload).map(refOf), ...unread];
  // A dump may hold the pods without their workload.
  return state
    .known(Pod, namespace)
    .filter(pod => ownerOf(state, pod).name === name)
    .map(refOf)
    .concat(unread);
}
