import { performance } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '../util/time';

const BUSY = 0.9;
const MOST_PERIODS = 10;

/**
 * Resolves when `work` has ended or has taken a period. Periods in which this
 * process had no time to spare do not count, up to a limit: then it is we who
 * are slow, and beginning more work would only take more memory.
 */
export async function untilStartedOrSlow(
  work: Promise<unknown>,
  periodMs = SECOND,
): Promise<void> {
  const ended = work.then(() => true);
  for (let periods = 0; periods < MOST_PERIODS; periods++) {
    const before = performance.eventLoopUtilization();
    if (await Promise.race([ended, sleep(periodMs, false, { ref: false })]))
      return;
    if (performance.eventLoopUtilization(before).utilization < BUSY) return;
  }
}
