/** Work that can be paused wherever it yields, so that it need not hold the event loop. */
export type Steps<T> = Generator<void, T, void>;

/** Does all of the work now. */
export function atOnce<T>(steps: Steps<T>): T {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
