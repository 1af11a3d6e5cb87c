import { performance } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '../util/time';

const BUSY = 0.9;
const MOST_TURNS = 10;

/**
 * Resolves when `work` has ended or has had its turn. Turns in which this
 * process had no time to spare do not count, up to a limit: then it is we who
 * are slow, and beginning more work would only take more memory.
 */
export async function turnOf(
  work: Promise<unknown>,
  turnMs = SECOND,
): Promise<void> {
  const ended = work.then(() => true);
  for (let turns = 0; turns < MOST_TURNS; turns++) {
    const before = performance.eventLoopUtilization();
    if (await Promise.race([ended, sleep(turnMs, false, { ref: false })]))
      return;
    if (performance.eventLoopUtilization(before).utilization < BUSY) return;
  }
}
