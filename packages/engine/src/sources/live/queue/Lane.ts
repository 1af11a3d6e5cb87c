import { SECOND } from '../../../core/time';
import { within } from './waiting';
import { ownTime } from './ownTime';
import { Entry, processQueue } from './WorkQueue';

/**
 * One cluster's work, in order. Whoever adds a step awaits it before adding
 * another, so a lane holds at most one for each read, and one judgement.
 */
export class Lane implements Entry {
  urgent = false;
  served = 0;
  private readonly steps: (() => void)[] = [];
  private heldReads = 0;
  private heldSince = 0;
  private heldMs = 0;

  constructor(private readonly queue = processQueue) {}

  /** `ownTime`, less the time in which this cluster's reads waited for their turn. */
  readonly clock = (): number =>
    (this.heldReads ? this.heldSince : ownTime()) - this.heldMs;

  /** Runs `work` in its turn. */
  run<T>(work: () => T, urgent: boolean): Promise<T> {
    return new Promise((resolve, reject) => {
      this.steps.push(() => {
        try {
          resolve(work());
        } catch (error) {
          reject(error);
        }
      });
      if (urgent) this.hurry();
      this.queue.add(this);
    });
  }

  /** As `run`, for what the cluster has sent: `clock` stands still until its turn. */
  read<T>(work: () => T, urgent: boolean): Promise<T> {
    this.hold();
    return this.run(() => {
      this.release();
      return work();
    }, urgent);
  }

  /** Starts `list` once few others are under way. One whose server is slow makes room after a second. */
  admit<T>(list: () => Promise<T>): Promise<T> {
    this.hold();
    return new Promise(resolve => {
      void this.queue.lists(async () => {
        this.release();
        const listing = list();
        resolve(listing);
        while (!(await within(listing, SECOND)) && this.steps.length);
      });
    });
  }

  /** Makes the steps that are waiting urgent. */
  hurry(): void {
    if (this.steps.length) this.urgent = true;
  }

  step(): boolean {
    this.steps.shift()?.();
    if (!this.steps.length) this.urgent = false;
    return this.steps.length > 0;
  }

  private hold(): void {
    if (!this.heldReads++) this.heldSince = ownTime();
  }

  private release(): void {
    if (!--this.heldReads) this.heldMs += ownTime() - this.heldSince;
  }
}
