import { ClusterView } from '../core/ClusterView';
import { Kind } from '../core/Kind';
import { ObjectOrRef, refKey, refOf } from '../core/refs';
import { Event } from './kinds/core';
import { involvedRef, lastSeen } from './warnings';

/** The bulk of all Events, which says that pods come and go. */
const ROUTINE =
  /^(Scheduled|Pulling|Pulled|Created|Started|Killing|BackOff|AddedInterface|Successful[A-Z]\w*|ScalingReplicaSet|Completed|SawCompletedJob)$/;

/** Events of type Normal. No pack lists this kind: it has the resource, and so the rights, of `Event`. */
export const NormalEvent: Kind<Event> = {
  ...Event,
  id: 'Event/Normal',
  read: 'follow',
  optional: true,
  subject: undefined,
  selector: { fields: { type: 'Normal' } },
  keep: ({ type, reason = '' }) => type === 'Normal' && !ROUTINE.test(reason),
};

/** The kind as which an object from a file is kept. */
export function keptAs(kind: Kind, raw: Record<string, unknown>): Kind {
  return kind === Event && raw.type === 'Normal' ? NormalEvent : kind;
}

function byObject(state: ClusterView): Map<string, Event[]> {
  return Map.groupBy(
    state
      .known(NormalEvent)
      .toSorted((a, b) => (lastSeen(b) ?? 0) - (lastSeen(a) ?? 0)),
    event => refKey(involvedRef(state, event)),
  );
}

/**
 * Newest first. It costs a live source a request for each object, and only the
 * first few are read: ask about those that are stuck, and conclude nothing from silence.
 */
export function normalEventsAbout(
  state: ClusterView,
  object: ObjectOrRef,
  reason: RegExp,
): Event[] {
  const about = refOf(object);
  state.ask({
    kind: NormalEvent,
    namespace: about.namespace,
    fields: {
      'involvedObject.kind': about.kind,
      'involvedObject.name': about.name,
    },
  });
  const events = state.memo(byObject).get(refKey(about)) ?? [];
  return events.filter(event => reason.test(event.reason ?? ''));
}
