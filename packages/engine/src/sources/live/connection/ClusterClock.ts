import { SECOND } from '../../../core/time';

/** A cluster's time, learnt from the `Date` header of its answers. */
export class ClusterClock {
  /** The cluster's clock minus this machine's. */
  offsetMs = 0;

  /**
   * The header counts whole seconds and was written at some moment of the
   * round trip, so it only bounds the offset. The offset moves no further
   * than it must, and stays at zero for clocks that agree.
   */
  observe(date: string | undefined, sentAt: number, receivedAt: number): void {
    const time = Date.parse(date ?? '');
    if (Number.isNaN(time)) return;
    this.offsetMs = Math.min(
      Math.max(this.offsetMs, time - receivedAt),
      time + SECOND - sentAt,
    );
  }

  now(): number {
    return Date.now() + this.offsetMs;
  }
}
