import { Steps } from '../../../core/Steps';
import { SECOND } from '../../../core/time';
import { Clock } from './Deadline';
import { within } from './waiting';
import { ownTime } from './ownTime';
import { Entry, Gate, processQueue } from './WorkQueue';

/** So that a flood cannot put a judgement off for ever. */
const MOST_DEFERRALS = 8;

/** What is done in one go, or may be paused. */
type Work<T> = (() => T) | Steps<T>;

interface Task {
  /** Does its next step, and tells whether that was its last. */
  step(): boolean;
  /** How often it may still go to the back, before it begins. */
  deferrals: number;
}

/**
 * One cluster's work, in order. Whoever adds a task awaits it before adding
 * another, so a lane holds at most one for each read, and one judgement.
 */
export class Lane implements Entry {
  urgent = false;
  served = 0;
  midway = false;
  busyMs = 0;
  private readonly tasks: Task[] = [];
  private heldReads = 0;
  private heldSince = 0;
  private heldMs = 0;

  constructor(private readonly queue = processQueue) {}

  /** `ownTime`, less the time in which this cluster's reads waited for their turn. */
  readonly clock: Clock = () =>
    (this.heldReads ? this.heldSince : ownTime()) - this.heldMs;

  /** Runs `work` in its turn. */
  run<T>(work: Work<T>, urgent: boolean, deferrals = 0): Promise<T> {
    return new Promise((resolve, reject) => {
      const step = () => {
        try {
          const result: IteratorResult<void, T> =
            typeof work === 'function'
              ? { done: true, value: work() }
              : work.next();
          if (!result.done) return false;
          resolve(result.value);
        } catch (error) {
          reject(error);
        }
        return true;
      };
      this.tasks.push({ step, deferrals });
      if (urgent) this.hurry();
      this.queue.add(this);
    });
  }

  /** As `run`, but after what the cluster sends meanwhile. Leases never wait, and must not be judged beside older nodes. */
  runLast<T>(work: Work<T>, urgent: boolean): Promise<T> {
    return this.run(work, urgent, MOST_DEFERRALS);
  }

  /** As `run`, for what the cluster has sent: `clock` stands still until it is done. */
  read<T>(work: Work<T>, urgent: boolean): Promise<T> {
    this.hold();
    return this.run(work, urgent).finally(() => this.release());
  }

  /** Starts `work` once few others of its sort are under way. One whose server is slow makes room after a second. */
  admit<T>(sort: Gate, work: () => Promise<T>): Promise<T> {
    this.hold();
    return new Promise(resolve => {
      this.queue.admit(this, sort, async () => {
        this.release();
        const running = work();
        resolve(running);
        while (!(await within(running, SECOND)) && this.tasks.length);
      });
    });
  }

  /** Makes the tasks that are waiting urgent. */
  hurry(): void {
    if (this.tasks.length) this.urgent = true;
  }

  step(): boolean {
    if (!this.midway && this.tasks.length > 1 && this.tasks[0].deferrals-- > 0)
      this.tasks.push(...this.tasks.splice(0, 1));
    this.midway = !this.tasks[0].step();
    if (!this.midway) this.tasks.shift();
    if (!this.tasks.length) this.urgent = false;
    return this.tasks.length > 0;
  }

  private hold(): void {
    if (this.heldReads++) return;
    this.heldSince = ownTime();
    this.clock.paused = new Set();
  }

  private release(): void {
    if (--this.heldReads) return;
    this.heldMs += ownTime() - this.heldSince;
    this.clock.paused?.forEach(deadline => deadline.resume());
    this.clock.paused = undefined;
  }
}
