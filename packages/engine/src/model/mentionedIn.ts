import { ClusterView } from '../core/ClusterView';
import { ObjectRef } from '../core/refs';

function mentions(state: ClusterView, text: string): ObjectRef[] {
  return state.registry.messages
    .toReversed()
    .flatMap(message => message.mentions?.(text, state) ?? [])
    .map(each => state.registry.resolve(each));
}

/** The objects that an error message puts its failure down to, the likeliest first. */
export function mentionedIn(
  state: ClusterView,
  text: string | undefined,
): ObjectRef[] {
  return text ? [...state.memoBy(mentions, text)] : [];
}
