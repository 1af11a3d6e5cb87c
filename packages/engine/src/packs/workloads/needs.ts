import { ClusterView } from '../../core/ClusterView';
import { isCoreKind, ObjectRef, ref, refsOf } from '../../core/refs';
import { EndpointSlice, Service } from '../../model/kinds/apiServer';
import { Node } from '../../model/kinds/core';
import { Pod } from '../../model/kinds/workloads';
import { isNodeDown } from '../../model/nodeOutage';
import {
  deploymentOfReplicaSet,
  findWorkload,
  ownerOf,
  podsOf,
  workloadKindOf,
  workloadNameOfPod,
} from '../../model/ownership';
import { podsBehind, workloadsBehind } from '../../model/serviceBackend';
import { unreadPods } from '../../model/unreadPods';

/** Where pods were not read, a Service's endpoints still say where they ran. */
function downNodesBehind(
  state: ClusterView,
  { namespace, name }: ObjectRef,
): ObjectRef[] {
  return state
    .known(EndpointSlice, namespace)
    .filter(each => each.metadata.labels['kubernetes.io/service-name'] === name)
    .flatMap(each => each.endpoints)
    .flatMap(each => each.nodeName ?? [])
    .filter(node => isNodeDown(state, node))
    .map(node => ref(Node, node));
}

/** A Service needs its pods and their workloads, and a workload needs its pods. */
export function needs(state: ClusterView, object: ObjectRef): ObjectRef[] {
  const { kind, name, namespace } = object;
  if (!isCoreKind(object, kind)) return [];
  if (kind === 'ReplicaSet') return [deploymentOfReplicaSet(name, namespace)];
  if (kind === 'Service') {
    const service = state.get(Service, name, namespace).object;
    if (!service) return [];
    const pods = podsBehind(state, service);
    return refsOf(
      pods,
      workloadsBehind(state, service),
      !pods.length && downNodesBehind(state, object),
    );
  }
  if (!workloadKindOf(object)) return [];
  const workload = findWorkload(state, object);
  const unread = unreadPods(state, namespace, `${name}-`).filter(
    pod => workloadNameOfPod(pod.name) === name,
  );
  // A dump may hold the pods without their workload.
  const pods = workload
    ? podsOf(state, workload)
    : state
        .known(Pod, namespace)
        .filter(pod => ownerOf(state, pod).name === name);
  return refsOf(pods, unread);
}
