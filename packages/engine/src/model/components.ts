import { ClusterView } from '../core/ClusterView';
import { hasLabels } from '../core/objects';
import { PodLike } from '../core/Pack';
import { PlatformComponent } from '../core/PlatformComponent';
import { fullName, NamespacedName } from '../core/refs';
import { TextMap } from '../core/shape';
import { Workload, WORKLOAD_KINDS } from './ownership';

function allComponents(state: ClusterView): PlatformComponent[] {
  return state.registry.packs.flatMap(pack => pack.components ?? []);
}

function firstSelecting(
  state: ClusterView,
  labels: TextMap,
): PlatformComponent | undefined {
  const fits = (selector: TextMap) => hasLabels(labels, selector);
  return state
    .memo(allComponents)
    .find(each => each.labels.some(fits) || each.otherLabels?.some(fits));
}

/** A workload's pods share their labels in memory. */
function labelled(
  state: ClusterView,
  labels: TextMap,
): PlatformComponent | undefined {
  return state.memoBy(firstSelecting, labels);
}

/** Each component that a pack knows, with its workloads that are at hand. */
export function componentWorkloads(
  state: ClusterView,
): Map<PlatformComponent, Workload[]> {
  const found = Map.groupBy(
    WORKLOAD_KINDS.flatMap(kind => state.known(kind)),
    ({ metadata, spec }) =>
      labelled(state, metadata.labels) ??
      labelled(state, spec.template.metadata.labels),
  );
  return new Map(
    state.memo(allComponents).map(each => [each, found.get(each) ?? []]),
  );
}

function byWorkload(state: ClusterView): Map<string, PlatformComponent> {
  return new Map(
    [...state.memo(componentWorkloads)].flatMap(([component, workloads]) =>
      workloads.map(each => [fullName(each.metadata), component] as const),
    ),
  );
}

/** The component that a workload belongs to, by its own labels or its pod's. */
export function componentOf(
  state: ClusterView,
  workload: NamespacedName,
  pod: PodLike,
): PlatformComponent | undefined {
  return (
    state.memo(byWorkload).get(fullName(workload)) ??
    labelled(state, pod.metadata.labels)
  );
}

/** The workloads at hand of some components. */
export function workloadsOf(
  state: ClusterView,
  ...components: PlatformComponent[]
): Workload[] {
  return components.flatMap(
    each => state.memo(componentWorkloads).get(each) ?? [],
  );
}
