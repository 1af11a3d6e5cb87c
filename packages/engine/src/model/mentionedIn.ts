import { ClusterView } from '../core/ClusterView';
import { ObjectRef } from '../core/refs';

/** The objects that an error message puts its failure down to, the likeliest first. */
export function mentionedIn(
  state: ClusterView,
  text: string | undefined,
): ObjectRef[] {
  if (!text) return [];
  return state.registry.messages
    .toReversed()
    .flatMap(message => message.mentions?.(text, state) ?? [])
    .map(each => state.registry.resolve(each));
}
