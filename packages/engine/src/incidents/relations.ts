import type { ObjectRef } from '@cluster-health/backstage-plugin-cluster-health-common';
import {
  podsBehind,
  workloadsBehind,
} from '../checks/apiServer/serviceBackend';
import { unreadPods } from '../checks/events/unreadPods';
import {
  deploymentOfReplicaSet,
  ownerOf,
  podsOf,
  WORKLOAD_KINDS,
  workloadNameOfPod,
} from '../checks/workloads/ownership';
import { ClusterView } from '../state/ClusterView';
import { isCoreKind, refOf } from '../state/refs';
import { Relations } from './possibleCauses';

/**
 * How a fault travels through objects that have no finding of their own: a
 * Service needs its pods and their workloads, and a workload needs its pods.
 */
export function relationsIn(state: ClusterView): Relations {
  return (object): ObjectRef[] => {
    const { kind, name, namespace } = object;
    if (!isCoreKind(object, kind)) return [];
    if (kind === 'ReplicaSet') return [deploymentOfReplicaSet(name, namespace)];
    if (kind === 'Service') {
      const service = state.get(kind, name, namespace).object;
      return service
        ? [
            ...podsBehind(state, service),
            ...workloadsBehind(state, service),
          ].map(refOf)
        : [];
    }
    const workloadKind = WORKLOAD_KINDS.find(each => each === kind);
    if (!workloadKind) return [];
    const workload = state.get(workloadKind, name, namespace).object;
    const unread = unreadPods(state, namespace, `${name}-`).filter(
      pod => workloadNameOfPod(pod.name) === name,
    );
    if (workload) return [...podsOf(state, workload).map(refOf), ...unread];
    // A dump may hold the pods without their workload.
    return state
      .known('Pod', namespace)
      .filter(pod => ownerOf(pod).name === name)
      .map(refOf)
      .concat(unread);
  };
}
