/** Delays work that can wait, so that it takes no more than a share of the time. */
export class Throttle {
  private freeAt = 0;

  constructor(
    private readonly share: number,
    private readonly longestWaitMs: number,
  ) {}

  /** Reserves the next slot for work of `costMs`, and returns the wait for it. */
  reserve(costMs: number, now: number): number {
    const wait = Math.min(Math.max(0, this.freeAt - now), this.longestWaitMs);
    this.freeAt = now + wait + costMs / this.share;
    return wait;
  }
}
