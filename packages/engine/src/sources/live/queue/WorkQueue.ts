import pLimit from 'p-limit';

/** After this much work the event loop gets a turn. */
const SLICE_MS = 5;
/** How much work an urgent cluster may have done before any other goes on. */
const HEAD_START_MS = 100;
/** From then on, it gets this many times the time. */
const URGENT_SHARE = 4;
/** The longest that the queue stands back for other work in one go. */
const GIVE_WAY_MS = 100;
const LISTS_AT_ONCE = 32;

/** One cluster's place in the queue. */
export interface Entry {
  /** Its status may be changing. */
  urgent: boolean;
  /** The weighted time that it has had. Whichever has had least goes next. */
  served: number;
  /** Runs its oldest step, and tells whether more remain. Never throws. */
  step(): boolean;
}

/**
 * Runs the work of all clusters, a step at a time: reading lists and changes,
 * and judging. It has one entry for each cluster, shares the time out fairly,
 * and gives the event loop a turn every few milliseconds. Under overload it
 * gets slower, and nothing in it times out.
 */
export class WorkQueue {
  /** Bounds the lists that are fetched faster than they can be read. */
  readonly lists = pLimit(LISTS_AT_ONCE);
  /** With the time at which each began to wait for its next step. */
  private readonly waiting = new Map<Entry, number>();
  private served = 0;
  private scheduled = false;
  private ahead = 0;
  private creditMs = GIVE_WAY_MS;
  private endPause?: () => void;

  constructor(private readonly now = () => performance.now()) {}

  /** How many clusters are waiting. */
  get depth(): number {
    return this.waiting.size;
  }

  /** How long the one that has waited longest has done so, in ms. */
  get waitMs(): number {
    const [since = this.now()] = this.waiting.values();
    return this.now() - since;
  }

  add(entry: Entry): void {
    if (this.waiting.has(entry)) return;
    // Time that a cluster did not use is not saved up.
    entry.served = Math.max(entry.served, this.served);
    this.waiting.set(entry, this.now());
    this.schedule();
  }

  /**
   * Stands back until the returned function is called, so that a request or a
   * heartbeat is not held up at each of its steps. However many there are,
   * the queue keeps half of the time.
   */
  giveWay(): () => void {
    let ended = false;
    this.ahead++;
    return () => {
      if (!ended && !--this.ahead) this.endPause?.();
      ended = true;
    };
  }

  private schedule(): void {
    if (this.scheduled || !this.waiting.size) return;
    this.scheduled = true;
    setImmediate(() =>
      this.ahead && this.creditMs >= SLICE_MS ? this.pause() : this.runSlice(),
    );
  }

  private pause(): void {
    const since = this.now();
    const timer = setTimeout(() => this.endPause?.(), this.creditMs);
    this.endPause = () => {
      clearTimeout(timer);
      this.endPause = undefined;
      this.creditMs = Math.max(0, this.creditMs - (this.now() - since));
      setImmediate(() => this.runSlice());
    };
  }

  private runSlice(): void {
    const start = this.now();
    let now = start;
    while (this.waiting.size && now - start < SLICE_MS) {
      const entry = this.next();
      const share = entry.urgent ? URGENT_SHARE : 1;
      const before = now;
      this.served = Math.max(this.served, entry.served);
      const more = entry.step();
      now = this.now();
      entry.served += (now - before) / share;
      this.waiting.delete(entry);
      if (more) this.waiting.set(entry, now);
    }
    this.creditMs = Math.min(GIVE_WAY_MS, this.creditMs + now - start);
    this.scheduled = false;
    this.schedule();
  }

  private next(): Entry {
    const rank = ({ served, urgent }: Entry) =>
      urgent ? served : served + HEAD_START_MS / URGENT_SHARE;
    let [best] = this.waiting.keys();
    for (const entry of this.waiting.keys())
      if (rank(entry) < rank(best)) best = entry;
    return best;
  }
}

export const processQueue = new WorkQueue();

/**
 * The one queue in which this process reads and judges its clusters.
 *
 * @public
 */
export const workQueue: {
  /** How many clusters are waiting. */
  readonly depth: number;
  /** How long the one that has waited longest has done so, in ms. */
  readonly waitMs: number;
  /** Puts other work first, until the returned function is called. The queue keeps half of the time. */
  giveWay(): () => void;
} = processQueue;
