import { Observation, Occasion } from '../../core/LogDigest';
import { MINUTE, SECOND } from '../../core/time';
import { LoggedFault } from './LogRule';

/** "The log's last minutes". */
const QUIET = 5 * MINUTE;
/** How far back from its last sighting a fault's occasions count. */
const LOOK_BACK = 15 * MINUTE;
/** Controllers back off to about 17 minutes, and a kubelet asks again after 15. */
export const SLOWEST_RETRY = 20 * MINUTE;
/** For a state that is logged when it begins, and not again. */
export const LASTING_STATE = 60 * MINUTE;

/** The time between the last two runs, if there are enough of them to show a rhythm. */
function rhythmOf({ runs }: Observation): number {
  const gap = runs.length >= 4 ? runs.at(-1)! - runs.at(-2)! : 0;
  return gap <= SLOWEST_RETRY ? gap : 0;
}

/** The silence that ends a fault: longer for one whose retries are far apart. */
export function usualSilence(observation: Observation): number {
  return Math.max(QUIET, Math.min(2 * rhythmOf(observation), SLOWEST_RETRY));
}

/** For a call that is retried until it works: a short burst and then silence is a recovery. */
export function retriedAtOnce(observation: Observation): number | undefined {
  const burst = (observation.last.at ?? 0) - (observation.runs.at(-1) ?? 0);
  return burst < MINUTE && !rhythmOf(observation) && observation.runs.length < 2
    ? 90 * SECOND
    : undefined;
}

export function withRecurrence(
  observation: Observation,
  recovery: Observation | undefined,
): LoggedFault {
  const { occasions, last } = observation;
  const lookBack = Math.max(LOOK_BACK, 3 * rhythmOf(observation));
  const recoveredAt = Math.min(recovery?.last.at ?? 0, occasions.at(-1)!.at);
  const from = Math.max((last.at ?? 0) - lookBack, recoveredAt);
  const recent: Occasion[] = occasions.filter(each => each.at >= from);
  return {
    ...observation,
    recovery,
    recent,
    recentCount: recent.reduce((sum, each) => sum + each.count, 0),
    lasted: last.at === undefined ? Infinity : last.at - recent[0].at,
  };
}

/** A threshold for a fault whose silence is no recovery. */
export function standsFor(ms: number): (fault: LoggedFault) => boolean {
  return fault => fault.recentCount >= 3 && fault.lasted + fault.quietFor >= ms;
}

/** From the first sighting since the last recovery, within `limit`, to the last, in ms. */
export function goesOnFor(
  { occasions, recovery }: LoggedFault,
  limit: number,
): number {
  const { at: last } = occasions.at(-1)!;
  const from = Math.max(last - limit, recovery?.last.at ?? 0);
  return last - (occasions.find(each => each.at >= from)?.at ?? last);
}

/** A threshold: seen on so many occasions, and over so long a time. */
export function recurs(
  occasions: number,
  lasted = 0,
): (fault: LoggedFault) => boolean {
  return fault => fault.recent.length >= occasions && fault.lasted >= lasted;
}
