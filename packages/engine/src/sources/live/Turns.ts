/** Hands out turns, so that work which can wait takes no more than a share of the time. */
export class Turns {
  private freeAt = 0;

  constructor(
    private readonly share: number,
    private readonly longestWaitMs: number,
  ) {}

  /** Books the next turn for work of `costMs`, and returns the wait for it. */
  book(costMs: number, now: number): number {
    const wait = Math.min(Math.max(0, this.freeAt - now), this.longestWaitMs);
    this.freeAt = now + wait + costMs / this.share;
    return wait;
  }
}
