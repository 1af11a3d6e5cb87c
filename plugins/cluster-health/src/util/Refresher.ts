const LEAST_REST_MS = 200;
const LONGEST_REST_MS = 2000;

/**
 * Runs a task on request, one run at a time. Requests that come during a run
 * are served by one more run, after a rest as long as the run took, so a storm
 * of signals neither piles up requests nor keeps the browser busy.
 */
export class Refresher {
  private busy = false;
  private wanted = false;
  private stopped = false;
  private rest?: ReturnType<typeof setTimeout>;

  constructor(private readonly task: () => Promise<void>) {}

  request(): void {
    this.wanted = true;
    if (!this.busy) this.run();
  }

  stop(): void {
    this.stopped = true;
    clearTimeout(this.rest);
  }

  private async run(): Promise<void> {
    this.busy = true;
    this.wanted = false;
    const started = Date.now();
    await this.task();
    if (this.stopped) return;
    const took = Date.now() - started;
    this.rest = setTimeout(
      () => {
        this.busy = false;
        if (this.wanted) this.run();
      },
      Math.min(Math.max(took, LEAST_REST_MS), LONGEST_REST_MS),
    );
  }
}
