import { Observation } from '../../core/LogDigest';
import { MINUTE, SECOND } from '../../core/time';
import { LoggedFault } from './LogCheck';

type Threshold = (fault: LoggedFault) => boolean;

/** "The log's last minutes". */
const QUIET = 5 * MINUTE;
/** How far back from its last line a fault's occurrences count. */
const LOOK_BACK = 15 * MINUTE;
/** Controllers back off to about 17 minutes, and a kubelet asks again after 15. */
export const SLOWEST_RETRY = 20 * MINUTE;
/** For a state that is logged when it begins, and not again. */
export const LASTING_STATE = 60 * MINUTE;

/** The time between the last two episodes, if there are enough of them to show one. */
function retryInterval({ episodes }: Observation): number {
  const gap = episodes.length >= 4 ? episodes.at(-1)! - episodes.at(-2)! : 0;
  return gap <= SLOWEST_RETRY ? gap : 0;
}

/** The silence that ends a fault: longer for one whose retries are far apart. */
export function usualSilence(observation: Observation): number {
  const twoRetries = 2 * retryInterval(observation);
  return Math.max(QUIET, Math.min(twoRetries, SLOWEST_RETRY));
}

/** For a call that is retried until it works: a short burst and then silence is a recovery. */
export function retriedAtOnce({ last, episodes }: Observation) {
  const burst = (last.at ?? 0) - (episodes[0] ?? 0);
  return episodes.length < 2 && burst < MINUTE ? 90 * SECOND : undefined;
}

export function withRecurrence(
  observation: Observation,
  recovery: Observation | undefined,
): LoggedFault {
  const { occurrences, last } = observation;
  const lookBack = Math.max(LOOK_BACK, 3 * retryInterval(observation));
  const recoveredAt = Math.min(recovery?.last.at ?? 0, occurrences.at(-1)!.at);
  const from = Math.max((last.at ?? 0) - lookBack, recoveredAt);
  const recent = occurrences.filter(each => each.at >= from);
  return {
    ...observation,
    recovery,
    recent,
    recentCount: recent.reduce((sum, each) => sum + each.count, 0),
    lasted: last.at === undefined ? Infinity : last.at - recent[0].at,
  };
}

/** A threshold for a fault whose silence is no recovery. */
export function standsFor(ms: number): Threshold {
  return fault => fault.recentCount >= 3 && fault.lasted + fault.quietFor >= ms;
}

/** From the first line since the last recovery, within `limit`, to the last, in ms. */
export function goesOnFor(
  { occurrences, recovery }: LoggedFault,
  limit: number,
): number {
  const { at: last } = occurrences.at(-1)!;
  const from = Math.max(last - limit, recovery?.last.at ?? 0);
  return last - (occurrences.find(each => each.at >= from)?.at ?? last);
}

/** A threshold: seen so many times, and over so long. */
export function recurs(occurrences: number, lasted = 0): Threshold {
  return fault => fault.recent.length >= occurrences && fault.lasted >= lasted;
}

/** What any log has now and then is a sign once it goes on, or is much of what someone chose to paste. */
export function persists(fault: LoggedFault): boolean {
  return recurs(5, MINUTE)(fault) || 4 * fault.count >= fault.log.records;
}
