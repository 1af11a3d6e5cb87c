import { ReadError } from '../connection/ReadError';
import { Timings } from '../connection/Timings';
import { Clock, Deadline } from '../queue/Deadline';

/** Whether a feed's objects can be trusted. A short break, as between two watches, is no loss. */
export class FeedStatus {
  /** Since when changes may have been missed, by this machine's clock. */
  behindSince?: number;
  /** Set once the feed has been behind for too long, or could never be read. */
  lost?: ReadError;
  private problem?: ReadError;
  private deadline?: Deadline;
  /** `behindSince`, by `clock`. */
  private behindFrom = 0;

  constructor(
    private readonly timings: Timings,
    private readonly clock: Clock,
    private readonly onChange: () => void,
  ) {}

  get failing(): boolean {
    return this.problem !== undefined;
  }

  current(): void {
    const wasLost = this.lost;
    this.stop();
    this.behindSince = this.lost = this.problem = undefined;
    if (wasLost) this.onChange();
  }

  behind(): void {
    if (this.behindSince !== undefined) return;
    this.behindSince = Date.now();
    this.behindFrom = this.clock();
    this.loseIn(this.timings.behind);
  }

  failed(error: ReadError, { atOnce }: { atOnce: boolean }): void {
    const again = this.failing;
    this.problem = error;
    this.behind();
    if (atOnce || this.lost) this.lose();
    else if (again)
      this.loseIn(this.behindFrom + this.timings.failing - this.clock());
  }

  stop(): void {
    this.deadline?.cancel();
    this.deadline = undefined;
  }

  private loseIn(ms: number): void {
    this.stop();
    this.deadline = new Deadline(
      Math.max(0, ms),
      () => this.lose(),
      this.clock,
    );
  }

  private lose(): void {
    const before = this.lost?.message;
    this.stop();
    this.lost =
      this.problem ??
      new ReadError(
        'The API server is slow to answer. Check its load, and the network to it.',
      );
    if (this.lost.message !== before) this.onChange();
  }
}
