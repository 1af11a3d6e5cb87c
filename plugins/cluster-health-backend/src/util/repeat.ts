import { LoggerService } from '@backstage/backend-plugin-api';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from './messageOf';

interface Routine {
  /** Completes "Could not …". */
  what: string;
  run(): Promise<void>;
  pauseMs(): number;
  logger: LoggerService;
  signal: AbortSignal;
}

/**
 * Runs a routine on this replica until `signal` aborts. Unlike the scheduler's
 * tasks it varies its pause, and logs a lasting failure once.
 */
export async function repeat({
  what,
  run,
  pauseMs,
  logger,
  signal,
}: Routine): Promise<void> {
  let failing = false;
  while (!signal.aborted) {
    try {
      await run();
      if (failing) logger.info(`Able to ${what} again`);
      failing = false;
    } catch (error) {
      if (!failing && !signal.aborted) {
        logger.warn(
          `Could not ${what}, and will keep trying: ${messageOf(error)}`,
        );
      }
      failing = true;
    }
    await sleep(pauseMs(), undefined, { signal }).catch(() => {});
  }
}
