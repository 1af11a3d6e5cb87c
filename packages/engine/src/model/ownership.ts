import { ClusterView } from '../core/ClusterView';
import { Kind } from '../core/Kind';
import { conditionOf, selects } from '../core/objects';
import { ObjectRef, ref, refOf } from '../core/refs';
import { DaemonSet, Deployment, Pod, StatefulSet } from './kinds/workloads';

export type Workload = Deployment | DaemonSet | StatefulSet;
type WorkloadKind = Kind<Workload>;

export const WORKLOAD_KINDS: readonly WorkloadKind[] = [
  Deployment,
  DaemonSet,
  StatefulSet,
];

/** Generated names avoid vowels and the digits 0, 1 and 3. */
const RANDOM = '[bcdfghjklmnpqrstvwxz2456789]';
const POD_NAMES: [WorkloadKind, RegExp][] = [
  [
    Deployment,
    new RegExp(`^(.+?)-[0-9b-df-hj-np-tv-z]{6,10}-${RANDOM}{5}(?:-|$)`),
  ],
  [DaemonSet, new RegExp(`^(.+)-${RANDOM}{5}$`)],
  [StatefulSet, /^(.+)-\d+$/],
];

/** The workload that a pod's name suggests, for when the pod itself is gone. */
export function workloadByPodName(
  podName: string,
): { kind: WorkloadKind; name: string } | undefined {
  for (const [kind, pattern] of POD_NAMES) {
    const name = pattern.exec(podName)?.[1];
    if (name) return { kind, name };
  }
  return undefined;
}

export function workloadNameOfPod(podName: string): string {
  return workloadByPodName(podName)?.name ?? podName;
}

/** A Deployment names its ReplicaSets after itself and the template's hash. */
export function deploymentOfReplicaSet(
  name: string,
  namespace: string | undefined,
): ObjectRef {
  return ref(Deployment, name.replace(/-[a-z0-9]+$/, ''), namespace);
}

/** What keeps a pod in being: its workload, or for a static or bare pod, itself. */
export function ownerOf(state: ClusterView, pod: Pod): ObjectRef {
  const { namespace, labels, ownerReferences } = pod.metadata;
  const [owner] = ownerReferences;
  if (!owner?.kind || owner.kind === 'Node' || owner.kind === 'ConfigMap')
    return refOf(pod);
  return owner.kind === 'ReplicaSet' && labels['pod-template-hash']
    ? deploymentOfReplicaSet(owner.name, namespace)
    : state.registry.resolve(ref(owner.kind, owner.name, namespace));
}

/** Whether it is for the default scheduler to place. A static pod gets its node from the kubelet. */
export function needsScheduler({ metadata, spec }: Pod): boolean {
  return (
    (spec.schedulerName ?? 'default-scheduler') === 'default-scheduler' &&
    metadata.ownerReferences[0]?.kind !== 'Node'
  );
}

export function podsOf(
  state: ClusterView,
  { metadata, spec }: Workload,
): Pod[] {
  const { matchLabels, matchExpressions } = spec.selector;
  if (!Object.keys(matchLabels).length && !matchExpressions.length) return [];
  return state
    .list(Pod, { namespace: metadata.namespace, labels: matchLabels })
    .items.filter(pod => selects(spec.selector, pod.metadata.labels));
}

export function wantedReplicas({ kind, spec, status }: Workload): number {
  return kind === 'DaemonSet'
    ? (status.desiredNumberScheduled ?? 0)
    : (spec.replicas ?? 1);
}

export function readyReplicas({ status }: Workload): number {
  return status.readyReplicas ?? status.numberReady ?? 0;
}

export function isShortOfPods(workload: Workload): boolean {
  return readyReplicas(workload) < wantedReplicas(workload);
}

export function isReady(pod: Pod): boolean {
  return conditionOf(pod, 'Ready', 'True') !== undefined;
}

export function isFinished({ status }: Pod): boolean {
  return status.phase === 'Succeeded' || status.phase === 'Failed';
}

/** Neither finished nor on its way out. */
export function isActive(pod: Pod): boolean {
  return !pod.metadata.deletionTimestamp && !isFinished(pod);
}

export function workloadKindOf({ kind }: ObjectRef): WorkloadKind | undefined {
  return WORKLOAD_KINDS.find(each => each.kind === kind);
}

/** The Deployment, DaemonSet or StatefulSet that `object` names. */
export function findWorkload(
  state: ClusterView,
  object: ObjectRef,
): Workload | undefined {
  const kind = workloadKindOf(object);
  return kind && state.get(kind, object.name, object.namespace).object;
}
