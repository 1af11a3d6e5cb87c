import type {
  Evidence,
  ObjectRef,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { ClusterView } from '../core/ClusterView';
import { evidence } from '../core/evidence';
import { groupOf } from '../core/Kind';
import { ref, refKey } from '../core/refs';
import { earliest, isWithin, MINUTE, timeOf } from '../core/time';
import { Event } from './kinds/core';

export type Warning = Event;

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
    .known(Event)
    .map(event => ({ event, at: lastSeen(event) ?? 0 }))
    .sort((a, b) => b.at - a.at)
    .map(each => each.event);
}

function byObject(state: ClusterView): Map<string, Warning[]> {
  return Map.groupBy(state.memo(allWarnings), event =>
    refKey(involvedRef(state, event)),
  );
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
    writtenRef(event),
    `${event.reason}${times}: ${event.message ?? ''}`,
    lastSeen(event),
  );
}

function writtenRef({ involvedObject }: Event): ObjectRef {
  const {
    apiVersion = '',
    kind = 'Object',
    name = 'unnamed',
    namespace,
  } = involvedObject;
  return ref(kind, name, namespace, groupOf(apiVersion));
}

/** The object that an event is about. Some writers give a built-in kind the wrong API version, or none. */
export function involvedRef(state: ClusterView, event: Event): ObjectRef {
  return state.registry.resolve(writtenRef(event));
}
