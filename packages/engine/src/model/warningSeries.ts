import { ClusterView } from '../core/ClusterView';
import { groupsOf } from '../core/collections';
import { ObjectRef, refKey } from '../core/refs';
import { MINUTE } from '../core/time';
import { Event } from './kinds/core';
import {
  allWarnings,
  firstSeen,
  involvedRef,
  isRunning,
  lastSeen,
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
  const count = events.reduce((sum, event) => sum + (event.count || 1), 0);
  const since = firstSeen(events) ?? state.now;
  const minutes = Math.max(
    ((lastSeen(events[0]) ?? state.now) - since) / MINUTE,
    1,
  );
  const reason = events[0].reason ?? 'Warning';
  const object = involvedRef(state, events[0]);
  return { object, reason, events, count, since, perMinute: count / minutes };
}

/** The series that have not stopped. */
export function runningSeries(state: ClusterView): WarningSeries[] {
  const all = state.memo(allWarnings);
  // Most Events are over, and their names alone tell that they belong to no running series.
  const names = new Set(
    all
      .filter(event => isRunning(event, state.now))
      .map(event => event.involvedObject.name),
  );
  return groupsOf(
    all.filter(event => names.has(event.involvedObject.name)),
    event => `${refKey(involvedRef(state, event))}|${event.reason}`,
  )
    .filter(events => events.some(event => isRunning(event, state.now)))
    .map(events => toSeries(state, events));
}
