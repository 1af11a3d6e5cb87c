import { byName, ClusterView } from '../core/ClusterView';
import { Evidence, evidence } from '../core/evidence';
import { ReportedError } from '../core/Finding';
import { groupOf } from '../core/Kind';
import { ObjectOrRef, ObjectRef, ref, refKey, refOf } from '../core/refs';
import { earliest, isWithin, MINUTE, timeOf } from '../core/time';
import { Event } from './kinds/core';

/** Old writers repeat a lasting warning every 5 minutes; a series is refreshed every 30. */
const STILL_RUNNING = { repeated: 10 * MINUTE, series: 36 * MINUTE };

const UNNAMED = 'unnamed';

export function lastSeen(event: Event): number | undefined {
  return timeOf(event.lastTimestamp);
}

export function firstSeen(events: readonly Event[]): number | undefined {
  return earliest(events.map(event => timeOf(event.firstTimestamp)));
}

export function isRunning(event: Event, now: number): boolean {
  return isWithin(
    lastSeen(event),
    event.inSeries ? STILL_RUNNING.series : STILL_RUNNING.repeated,
    now,
  );
}

/** A pod that is merely starting warns once or twice. */
export const WARNINGS_WORTH_A_LOOK = 3;

/** Whether this is one of a pod's first warnings, and so new that every grace period is still to run. */
export function isPassing(event: Event, now: number): boolean {
  return (
    event.involvedObject.kind === 'Pod' &&
    (event.count ?? 1) < WARNINGS_WORTH_A_LOOK &&
    isWithin(firstSeen([event]), MINUTE, now)
  );
}

/** Newest first, and then by name. */
export function allWarnings(state: ClusterView): Event[] {
  return state
    .unsorted(Event)
    .map(event => ({ event, at: lastSeen(event) ?? 0 }))
    .sort((a, b) => b.at - a.at || byName(a.event, b.event))
    .map(each => each.event);
}

/** By the object's name alone, which takes no key to be built. */
function byInvolvedName(state: ClusterView): Map<string, Event[]> {
  return Map.groupBy(
    state.memo(allWarnings),
    event => event.involvedObject.name ?? UNNAMED,
  );
}

function ofName(state: ClusterView, name: string): Map<string, Event[]> {
  return Map.groupBy(state.memo(byInvolvedName).get(name) ?? [], event =>
    refKey(involvedRef(state, event)),
  );
}

/** Newest first. */
export function warningsAbout(
  state: ClusterView,
  object: ObjectOrRef,
  reason?: RegExp,
): Event[] {
  const about = refOf(object);
  const events = state.memoBy(ofName, about.name).get(refKey(about)) ?? [];
  return reason
    ? events.filter(event => reason.test(event.reason ?? ''))
    : events;
}

export function warningEvidence(event: Event): Evidence {
  const times = (event.count ?? 1) > 1 ? ` (${event.count} times)` : '';
  return evidence(
    writtenRef(event),
    `${event.reason}${times}: ${event.message ?? ''}`,
    lastSeen(event),
  );
}

export function warningError(event: Event): ReportedError {
  const { message = '', reportingComponent: reporter } = event;
  return { text: message, reporter, at: lastSeen(event) };
}

function writtenRef({ involvedObject }: Event): ObjectRef {
  const {
    apiVersion = '',
    kind = 'Object',
    name = UNNAMED,
    namespace,
  } = involvedObject;
  return ref(kind, name, namespace, groupOf(apiVersion));
}

/** The object that an event is about. Some writers give a built-in kind the wrong API version, or none. */
export function involvedRef(state: ClusterView, event: Event): ObjectRef {
  return state.registry.resolve(writtenRef(event));
}

/** These follow from another warning, which says why. */
const AFTERMATH =
  /^(?:Back-off |Error: (?:ErrImagePull|ImagePullBackOff)$|Unable to (?:attach or )?mount volumes|[Ww]aiting for a volume to be created)/;

/** Sorts the messages that say why before those that only follow from it. */
export function byTelling(
  a: string | undefined,
  b: string | undefined,
): number {
  const rank = (message?: string) =>
    message ? Number(AFTERMATH.test(message)) : 2;
  return rank(a) - rank(b);
}
