import { ClusterView } from '../core/ClusterView';
import { distinct } from '../core/collections';
import { matchesPattern } from '../core/matchesPattern';
import { Platform, PodLike } from '../core/Pack';
import { NamespacedName, ObjectRef } from '../core/refs';
import { Namespace } from './kinds/core';

function parts(state: ClusterView): Platform[] {
  return state.registry.packs.flatMap(pack => pack.platform?.(state) ?? []);
}

function patterns(state: ClusterView): string[] {
  const ofPacks = state.memo(parts).flatMap(each => each.namespaces ?? []);
  return ['kube-system', ...state.platformNamespaces, ...ofPacks];
}

export function isPlatformNamespace(
  state: ClusterView,
  namespace: string | undefined,
): boolean {
  return state
    .memo(patterns)
    .some(each => namespace !== undefined && matchesPattern(namespace, each));
}

/** The namespaces whose workloads are read even when nothing points at them. */
export function closelyWatchedNamespaces(state: ClusterView): string[] {
  return distinct([
    'kube-system',
    ...state
      .known(Namespace)
      .map(each => each.metadata.name)
      .filter(name => isPlatformNamespace(state, name)),
  ]);
}

/** Whether a workload is the platform's rather than an application: by its namespace, its priority, or a pack's word. */
export function isPlatformWorkload(
  state: ClusterView,
  workload: NamespacedName,
  pod: PodLike,
): boolean {
  return (
    isPlatformNamespace(state, workload.namespace) ||
    pod.spec.priorityClassName?.startsWith('system-') ||
    state.memo(parts).some(each => each.hasWorkload?.(workload, pod))
  );
}

export function managersOf(
  state: ClusterView,
  namespace?: string,
): ObjectRef[] {
  return namespace
    ? state.memo(parts).flatMap(each => each.managersOf?.(namespace) ?? [])
    : [];
}
