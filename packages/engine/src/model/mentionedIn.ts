import type { ObjectRef } from '@cluster-health/backstage-plugin-cluster-health-common';
import { ClusterView } from '../core/ClusterView';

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
