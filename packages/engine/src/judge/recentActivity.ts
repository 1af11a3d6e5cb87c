import type { Activity } from '@cluster-health/backstage-plugin-cluster-health-common';
import { ClusterView } from '../core/ClusterView';
import { HOUR, isoTime, isWithin } from '../core/time';
import { logActivity } from './logActivity';

const RECENT = HOUR;
/** Benign changes that are over. Those under way are findings within their grace period. */
export function recentActivity(state: ClusterView): Activity[] {
  const changes = state.registry.packs.flatMap(
    pack => pack.activity?.(state) ?? [],
  );
  return [
    ...changes.flatMap(({ at, ...change }) =>
      at !== undefined && isWithin(at, RECENT, state.now)
        ? [{ at: isoTime(at), ...change }]
        : [],
    ),
    ...logActivity(state),
  ];
}
