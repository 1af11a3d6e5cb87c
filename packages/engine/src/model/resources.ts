import { ClusterView } from '../core/ClusterView';
import { groupOf, Kind, KubeObject } from '../core/Kind';
import { ObjectRef, ref, refKey, refOf } from '../core/refs';
import { Resource } from './kinds/resource';

type Reference = Resource['spec']['references'][number];

/** The kinds at hand that no pack knows. */
export function genericKinds(state: ClusterView): Kind<Resource>[] {
  return state.kindsAtHand.filter(
    (kind): kind is Kind<Resource> => kind.generic === true,
  );
}

/** The object that a `…Ref` field of `object` points to. It lies in the same namespace, unless it says otherwise or its kind has none. */
export function referredTo(
  state: ClusterView,
  object: KubeObject,
  { apiVersion, group, kind = '', namespace, name = '' }: Partial<Reference>,
): ObjectRef {
  const written = apiVersion ? groupOf(apiVersion) : group;
  const candidates = [
    ...state.registry.kinds,
    ...state.memo(genericKinds),
  ].filter(
    each => each.kind === kind && (written ?? each.group) === each.group,
  );
  const known =
    candidates.find(each => each.group === groupOf(object.apiVersion)) ??
    candidates[0];
  // The scope of a kind that no pack knows shows only in its objects.
  const [sample] = known?.generic ? state.known(known) : [];
  const hasNamespace = !sample || sample.metadata.namespace;
  return ref(
    known ?? kind,
    name,
    hasNamespace ? (namespace ?? object.metadata.namespace) : undefined,
    written,
  );
}

/** What each custom resource owns, among the objects at hand. Owners are in their object's namespace, or in none. */
function byOwner(state: ClusterView): Map<string, ObjectRef[]> {
  const owned = new Map<string, ObjectRef[]>();
  for (const object of state.kindsAtHand.flatMap(kind =>
    kind.crd || kind.canFail ? state.known(kind) : [],
  )) {
    for (const { apiVersion = '', kind = '', name } of object.metadata
      .ownerReferences) {
      const group = groupOf(apiVersion);
      if (!group.includes('.')) continue;
      for (const namespace of new Set([object.metadata.namespace, undefined])) {
        const key = refKey(ref(kind, name, namespace, group));
        const refs = owned.get(key) ?? [];
        refs.push(refOf(object));
        owned.set(key, refs);
      }
    }
  }
  return owned;
}

/** What a resource needs: what its kind says, or else what its spec refers to; and what it owns. */
export function dependenciesOf<T extends Resource>(
  state: ClusterView,
  kind: Kind<T>,
  object: T,
): ObjectRef[] {
  return [
    ...(kind.needs?.(object, state) ??
      object.spec.references.map(each => referredTo(state, object, each))),
    ...(state.memo(byOwner).get(refKey(refOf(object))) ?? []),
  ];
}

/** A fault travels through a resource that is itself well to what that needs. */
export function resourceNeeds(
  state: ClusterView,
  { group = '', kind: kindName, name, namespace }: ObjectRef,
): ObjectRef[] {
  const kind = state.registry.inGroup(kindName, group);
  const object = kind?.needs && state.get(kind, name, namespace).object;
  return (object && kind?.needs?.(object, state)) ?? [];
}
