import { ClusterView } from '../../core/ClusterView';
import { ObjectRef, ref, refKey, refOf } from '../../core/refs';
import {
  APPLIERS,
  FluxObject,
  GitRepository,
  HelmChart,
  SOURCES,
} from './fluxKinds';

/** Its chart, and the repository that it is fetched from. */
export function sourcesOf({ metadata, spec, status }: FluxObject): ObjectRef[] {
  const [namespace, name] = status.helmChart?.split('/') ?? [];
  return [
    { kind: HelmChart.kind, namespace, name },
    spec.chartRef,
    spec.chart.spec.sourceRef,
    spec.sourceRef,
  ].flatMap(each =>
    each.kind && each.name
      ? ref(
          each.kind,
          each.name,
          each.namespace || metadata.namespace,
          GitRepository.group,
        )
      : [],
  );
}

/** What it waits for, which is of its own kind. */
export function prerequisitesOf(object: FluxObject): ObjectRef[] {
  return object.spec.dependsOn.map(({ namespace, name = '' }) => ({
    ...refOf(object),
    namespace: namespace || object.metadata.namespace,
    name,
  }));
}

function byNeed(state: ClusterView) {
  const links = [...SOURCES, ...APPLIERS]
    .flatMap(kind => state.known(kind))
    .flatMap(user =>
      [...sourcesOf(user), ...prerequisitesOf(user)].map(need => ({
        user,
        need,
      })),
    );
  return Map.groupBy(links, each => refKey(each.need));
}

/** The Kustomizations and HelmReleases at hand that rely on an object, at any remove. */
export function dependantsOf(
  state: ClusterView,
  object: ObjectRef,
): FluxObject[] {
  const usersOf = (each: ObjectRef) =>
    (state.memo(byNeed).get(refKey(each)) ?? []).map(link => link.user);
  const found = new Set(usersOf(object));
  for (const each of found)
    for (const user of usersOf(refOf(each))) found.add(user);
  return [...found].filter(each => each.kind !== HelmChart.kind);
}

/** The namespace that it deploys to, as far as it says. */
export function targetOf({ metadata, spec }: FluxObject): string | undefined {
  return spec.targetNamespace || metadata.namespace;
}
