import { ClusterView } from '../core/ClusterView';
import { distinct } from '../core/collections';
import { matchesPattern } from '../core/matchesPattern';
import { Platform, PodLike } from '../core/Pack';
import { NamespacedName, ObjectRef } from '../core/refs';
import { componentOf, componentWorkloads } from './components';
import { Namespace } from './kinds/core';

function parts(state: ClusterView): Platform[] {
  return state.registry.packs.flatMap(pack => pack.platform?.(state) ?? []);
}

function patterns(state: ClusterView): string[] {
  const ofPacks = state.memo(parts).flatMap(each => each.namespaces ?? []);
  return ['kube-system', ...state.platformNamespaces, ...ofPacks];
}

function fitsPattern(state: ClusterView, namespace: string): boolean {
  return state.memo(patterns).some(each => matchesPattern(namespace, each));
}

export function isPlatformNamespace(
  state: ClusterView,
  namespace: string | undefined,
): boolean {
  return namespace !== undefined && state.memoBy(fitsPattern, namespace);
}

function homes(state: ClusterView): Set<string | undefined> {
  const workloads = [...state.memo(componentWorkloads)].flatMap(
    ([component, each]) => (component.hostsTenants ? [] : each),
  );
  return new Set([
    ...state.memo(parts).flatMap(each => each.homes ?? []),
    ...workloads.map(each => each.metadata.namespace),
  ]);
}

/** Whether a namespace is the platform's, or a part of the platform is installed in it. Anyone may use `default`. */
export function isHomeOfPlatform(
  state: ClusterView,
  namespace: string | undefined,
): boolean {
  return (
    isPlatformNamespace(state, namespace) ||
    (namespace !== 'default' && state.memo(homes).has(namespace))
  );
}

/** The namespaces whose workloads are read even when nothing points at them. */
export function closelyWatchedNamespaces(state: ClusterView): string[] {
  return distinct([
    'kube-system',
    ...state
      .unsorted(Namespace)
      .map(each => each.metadata.name)
      .filter(name => fitsPattern(state, name))
      .sort(),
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
    componentOf(state, workload, pod) !== undefined ||
    state.memo(parts).some(each => each.hasWorkload?.(workload, pod))
  );
}

function managers(state: ClusterView, namespace: string): ObjectRef[] {
  return state.memo(parts).flatMap(each => each.managersOf?.(namespace) ?? []);
}

export function managersOf(
  state: ClusterView,
  namespace?: string,
): ObjectRef[] {
  return namespace ? [...state.memoBy(managers, namespace)] : [];
}
