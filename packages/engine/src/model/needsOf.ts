import { ClusterView } from '../core/ClusterView';
import { ObjectRef, refKey } from '../core/refs';

/** What an object needs in order to work, by every pack's word. For `state.memo`, so that each is worked out once. */
export function needsOf(
  state: ClusterView,
): (object: ObjectRef) => ObjectRef[] {
  const known = new Map<string, ObjectRef[]>();
  return object => {
    const key = `${state.isAsking}|${refKey(object)}`;
    const needs =
      known.get(key) ??
      state.registry.packs.flatMap(pack => pack.needs?.(state, object) ?? []);
    known.set(key, needs);
    return needs;
  };
}
