/**
 * Lets simultaneous callers share one run of `work`. A caller never joins a
 * run that began before its call, so it never gets an outdated answer.
 */
export function shareRuns<T>(work: () => Promise<T>): () => Promise<T> {
  let running: Promise<unknown> = Promise.resolve();
  let next: Promise<T> | undefined;
  return () => {
    if (!next) {
      next = running.then(() => {
        next = undefined;
        return work();
      });
      running = next.then(
        () => undefined,
        () => undefined,
      );
    }
    return next;
  };
}
