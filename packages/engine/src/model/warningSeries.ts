import { ClusterView } from '../core/ClusterView';
import { Finding } from '../core/Finding';
import { quote } from '../core/prose';
import { describeRef, ObjectRef, refKey } from '../core/refs';
import { formatMoment, MINUTE } from '../core/time';
import { Event } from './kinds/core';
import { mentionedIn } from './mentionedIn';
import {
  allWarnings,
  firstSeen,
  involvedRef,
  isRunning,
  lastSeen,
  totalCount,
  warningEvidence,
} from './warnings';

/** All the Events with one reason about one object. */
export interface WarningSeries {
  object: ObjectRef;
  reason: string;
  /** Newest first. */
  events: Event[];
  count: number;
  since: number;
  perMinute: number;
}

export function toSeries(state: ClusterView, events: Event[]): WarningSeries {
  const count = totalCount(events);
  const since = firstSeen(events) ?? state.now;
  const minutes = Math.max(
    ((lastSeen(events[0]) ?? state.now) - since) / MINUTE,
    1,
  );
  const reason = events[0].reason ?? 'Warning';
  return {
    object: involvedRef(state, events[0]),
    reason,
    events,
    count,
    since,
    perMinute: count / minutes,
  };
}

/** The series that have not stopped. */
export function runningSeries(state: ClusterView): WarningSeries[] {
  const groups = Map.groupBy(
    state.memo(allWarnings),
    event => `${refKey(involvedRef(state, event))}|${event.reason}`,
  );
  return [...groups.values()]
    .filter(events => events.some(event => isRunning(event, state.now)))
    .map(events => toSeries(state, events));
}

/** The parts that every finding about a series shares. */
export function seriesFinding(
  state: ClusterView,
  series: WarningSeries,
): Omit<Finding, 'severity' | 'title'> {
  const { object, reason, events, count, since } = series;
  return {
    object,
    identity: `${refKey(object)}|${reason}`,
    explanation: `${describeRef(object)} has had the warning ${reason} ${count} times since ${formatMoment(since)}, and it goes on: ${quote(events[0].message)}`,
    evidence: events.slice(0, 3).map(warningEvidence),
    since,
    dependsOn: [...mentionedIn(state, events[0].message), object],
    role: 'symptom',
    values: { reason },
  };
}
