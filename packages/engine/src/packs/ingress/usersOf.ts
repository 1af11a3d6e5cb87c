import { ClusterView, Listing } from '../../core/ClusterView';
import { KubeObject } from '../../core/Kind';
import { ObjectRef, ref, refKey } from '../../core/refs';
import {
  CLASS_ANNOTATION,
  DEFAULT_ANNOTATION,
  Gateway,
  HTTPRoute,
  Ingress,
  IngressClass,
} from './kinds';

export function defaultClass(state: ClusterView): IngressClass | undefined {
  return state
    .known(IngressClass)
    .find(each => each.metadata.annotations[DEFAULT_ANNOTATION] === 'true');
}

export function classNameOf(
  state: ClusterView,
  { spec, metadata }: Ingress,
): string | undefined {
  return (
    spec.ingressClassName ??
    metadata.annotations[CLASS_ANNOTATION] ??
    state.memo(defaultClass)?.metadata.name
  );
}

/** This has a live source read every Ingress, so it is for a class that is in trouble. */
export function ingressesOf(
  state: ClusterView,
  { metadata: { name } }: { metadata: { name: string } },
): Listing<Ingress> {
  const { items, complete } = state.list(Ingress);
  return {
    items: items.filter(each => classNameOf(state, each) === name),
    complete,
  };
}

export function parentsOf({ metadata, spec }: HTTPRoute): ObjectRef[] {
  return spec.parentRefs
    .filter(({ kind = 'Gateway' }) => kind === 'Gateway')
    .map(({ name, namespace = metadata.namespace }) =>
      ref(Gateway, name, namespace),
    );
}

/** The same holds of routes. */
export function routesOf(
  state: ClusterView,
  gateway: ObjectRef,
): Listing<HTTPRoute> {
  const { items, complete } = state.list(HTTPRoute);
  return {
    items: items.filter(route =>
      parentsOf(route).some(each => refKey(each) === refKey(gateway)),
    ),
    complete,
  };
}

export function usersOf(
  state: ClusterView,
  object: ObjectRef,
): Listing<KubeObject> | undefined {
  const kind = state.registry.inGroup(object.kind, object.group ?? '');
  if (kind === IngressClass) return ingressesOf(state, { metadata: object });
  // Routes of other kinds are not read.
  return kind === Gateway
    ? { ...routesOf(state, object), complete: false }
    : undefined;
}
