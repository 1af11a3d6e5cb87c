import { ownTime } from './ownTime';

export interface Clock {
  (): number;
  /** Set while it stands still until further notice: the deadlines to `resume` when it goes on. */
  paused?: Set<Deadline>;
}

/** A clock that is only slow is not asked more often than this. */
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
    this.clock.paused?.delete(this);
  }

  resume(): void {
    this.timer = this.wait(Math.max(this.at - this.clock(), LEAST_WAIT_MS));
  }

  private wait(ms: number): NodeJS.Timeout {
    return setTimeout(() => {
      // A timer may fire a moment early.
      if (this.at - this.clock() <= 1) this.onExpiry();
      // Under overload there are tens of thousands, whose asking would add to it.
      else if (this.clock.paused) this.clock.paused.add(this);
      else this.resume();
    }, ms).unref();
  }
}
