import type {
  Evidence,
  ObjectRef,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { ClusterView } from '../../state/ClusterView';
import { ObjectOf } from '../../state/kinds';
import { involvedRef, refKey } from '../../state/refs';
import { groupBy } from '../../util/collections';
import { earliest, isWithin, MINUTE, timeOf } from '../../util/time';
import { evidence } from '../evidence';

export type Warning = ObjectOf<'Event'>;

/** Old writers repeat a lasting warning every 5 minutes; a series is refreshed every 30. */
const STILL_RUNNING = { repeated: 10 * MINUTE, series: 36 * MINUTE };

export function lastSeen(event: Warning): number | undefined {
  return timeOf(event.lastTimestamp);
}

export function firstSeen(events: readonly Warning[]): number | undefined {
  return earliest(events.map(event => timeOf(event.firstTimestamp)));
}

export function totalCount(events: readonly Warning[]): number {
  return events.reduce((sum, event) => sum + (event.count || 1), 0);
}

export function isRunning(event: Warning, now: number): boolean {
  return isWithin(
    lastSeen(event),
    event.inSeries ? STILL_RUNNING.series : STILL_RUNNING.repeated,
    now,
  );
}

/** Newest first. */
export function allWarnings(state: ClusterView): Warning[] {
  return state
    .known('Event')
    .map(event => ({ event, at: lastSeen(event) ?? 0 }))
    .sort((a, b) => b.at - a.at)
    .map(each => each.event);
}

function byObject(state: ClusterView): Map<string, Warning[]> {
  return groupBy(state.memo(allWarnings), event => refKey(involvedRef(event)));
}

/** Newest first. */
export function warningsAbout(
  state: ClusterView,
  object: ObjectRef,
  reason?: RegExp,
): Warning[] {
  const events = state.memo(byObject).get(refKey(object)) ?? [];
  return reason
    ? events.filter(event => reason.test(event.reason ?? ''))
    : events;
}

export function warningEvidence(event: Warning): Evidence {
  const times = (event.count ?? 1) > 1 ? ` (${event.count} times)` : '';
  return evidence(
    involvedRef(event),
    `${event.reason}${times}: ${event.message ?? ''}`,
    lastSeen(event),
  );
}
