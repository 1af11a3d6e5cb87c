import { ownTime } from './ownTime';

export type Clock = () => number;

/** While a clock stands still, it is not asked more often than this. */
const LEAST_WAIT_MS = 25;

/** A time-out that does not count this process's own lateness. It does not keep the process alive. */
export class Deadline {
  private readonly at: number;
  private timer: NodeJS.Timeout;

  constructor(
    ms: number,
    private readonly onExpiry: () => void,
    private readonly clock: Clock = ownTime,
  ) {
    this.at = clock() + ms;
    this.timer = this.wait(ms);
  }

  cancel(): void {
    clearTimeout(this.timer);
  }

  private wait(ms: number): NodeJS.Timeout {
    return setTimeout(() => {
      const left = this.at - this.clock();
      // A timer may fire a moment early.
      if (left <= 1) this.onExpiry();
      else this.timer = this.wait(Math.max(left, LEAST_WAIT_MS));
    }, ms).unref();
  }
}
