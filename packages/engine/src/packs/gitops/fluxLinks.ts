import { ClusterView } from '../../core/ClusterView';
import { ObjectRef, ref, refKey, refOf } from '../../core/refs';
import { isShortOfPods, WORKLOAD_KINDS } from '../../model/ownership';
import {
  APPLIERS,
  FluxObject,
  GitRepository,
  HelmChart,
  SOURCES,
} from './fluxKinds';

/** A table's row has no spec, but its message names what it waits for. */
function namedIn({ conditions }: FluxObject['status'], noun: string) {
  const pattern = new RegExp(`^${noun} '([\\w-]+)/([\\w.-]+)' is not ready`);
  return conditions
    .map(each => pattern.exec(each.message ?? '')?.slice(1))
    .find(Boolean);
}

/** Its chart, and the repository that it is fetched from. */
export function sourcesOf({ metadata, spec, status }: FluxObject): ObjectRef[] {
  const [namespace, name] =
    status.helmChart?.split('/') ?? namedIn(status, 'HelmChart') ?? [];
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
  const [space, first] = namedIn(object.status, 'dependency') ?? [];
  const { dependsOn } = object.spec;
  const written =
    first && !dependsOn.length
      ? [{ namespace: space, name: first }]
      : dependsOn;
  return written.map(({ namespace, name = '' }) => ({
    ...refOf(object),
    namespace: namespace || object.metadata.namespace,
    name,
  }));
}

const UNHEALTHY =
  /\b([A-Z]\w{1,60})\/(?:([\w-]{1,63})\/)?([\w.-]{1,253}) status: '/g;
const TIMED_OUT = /context deadline exceeded|timed out waiting/;

/** What it has applied, and waits for in vain. Helm's error may not say what, so then it is the release's workloads that lack pods. */
export function awaitedBy(
  state: ClusterView,
  object: FluxObject,
  error: string,
): ObjectRef[] {
  const named = [...error.matchAll(UNHEALTHY)]
    .slice(0, 5)
    .map(([, kind, namespace, name]) =>
      state.registry.resolve(ref(kind, name, namespace)),
    );
  if (named.length || object.kind !== 'HelmRelease' || !TIMED_OUT.test(error))
    return named;
  return WORKLOAD_KINDS.flatMap(kind => state.known(kind, targetOf(object)))
    .filter(
      each =>
        isShortOfPods(each) &&
        each.metadata.labels['helm.toolkit.fluxcd.io/name'] ===
          object.metadata.name,
    )
    .map(refOf);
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
