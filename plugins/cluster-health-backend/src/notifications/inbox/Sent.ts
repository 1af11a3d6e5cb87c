import { HealthMessage } from '@cluster-health/backstage-plugin-cluster-health-node';
import { isAtLeast } from '../../incidents/severity';
import { MINUTE } from '../../util/time';
import { activeNotices, Thread } from '../Notice';

/** Each update marks a notification unread, so a digest says only now and then that it has grown. */
const GROWTH_SPACING_MS = 5 * MINUTE;

/** The last message of a thread. */
export interface Sent extends Pick<HealthMessage, 'state'> {
  at: number;
  /** The worst since it was last resolved. */
  severity: HealthMessage['severity'];
  /** How many notices the thread had. */
  size: number;
  /** The ids of those among them that the last open message left out. */
  untold?: string[];
  /** It was on its way, and may or may not have arrived. */
  unsure?: boolean;
}

/** The ids of the notices that the recipient has heard of as open. */
function toldOf({ notices, state }: Thread<Sent>): Set<string> {
  const told = new Set(notices.slice(0, state?.size ?? 0).map(each => each.id));
  for (const id of state?.untold ?? []) told.delete(id);
  return told;
}

/**
 * What to record of `message`, if it is news: at first, on escalation, resolution and reopening,
 * when a digest has grown, and when the last message may have been lost.
 */
export function nextSent(
  thread: Thread<Sent>,
  { state, severity }: HealthMessage,
  now: number,
): Sent | undefined {
  const { notices, state: last } = thread;
  const told = toldOf(thread);
  const active = activeNotices(thread);
  const grown = active.some(each => !told.has(each.id));
  const worse = !last || !isAtLeast(last.severity, severity);
  const isNews =
    state !== last?.state ||
    last.unsure ||
    (state === 'open' &&
      (worse || (grown && now - last.at >= GROWTH_SPACING_MS)));
  if (!isNews) return undefined;
  // An open message replaces the last one, so what it leaves out has to be told again.
  const heard = state === 'open' ? new Set(active.map(each => each.id)) : told;
  const closed = last?.state === 'resolved' && !last.unsure;
  const anew = state === 'open' && (worse || closed);
  return {
    at: now,
    state,
    severity: anew ? severity : (last?.severity ?? severity),
    size: notices.length,
    untold: notices.map(each => each.id).filter(id => !heard.has(id)),
  };
}
