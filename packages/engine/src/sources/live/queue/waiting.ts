import { Clock, Deadline } from './Deadline';

/** Whether `work` ended, well or badly, within `ms` that were not lost to our own lateness. The work itself goes on. */
export function within(
  work: Promise<unknown>,
  ms: number,
  clock?: Clock,
): Promise<boolean> {
  return new Promise(resolve => {
    const deadline = new Deadline(ms, () => resolve(false), clock);
    const done = () => {
      deadline.cancel();
      resolve(true);
    };
    work.then(done, done);
  });
}

/** Ends early, and without an error, if `signal` aborts. */
export function pause(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise(resolve => {
    const timer = setTimeout(done, signal.aborted ? 0 : ms);
    signal.addEventListener('abort', done);
    function done() {
      clearTimeout(timer);
      signal.removeEventListener('abort', done);
      resolve();
    }
  });
}

/** `ms`, give or take a fifth, so that what began together drifts apart. */
export function jitter(ms: number): number {
  return ms * (0.8 + 0.4 * Math.random());
}

/** Doubles with each failure, and is between half of that and all of it. */
export function backoff(
  failures: number,
  limits: { minBackoff: number; maxBackoff: number },
): number {
  const ceiling = Math.min(
    limits.minBackoff * 2 ** (failures - 1),
    limits.maxBackoff,
  );
  return ceiling * (0.5 + 0.5 * Math.random());
}
