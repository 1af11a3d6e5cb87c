import pLimit from 'p-limit';

/** After this much work the event loop gets a turn. */
const SLICE_MS = 5;
/** If its turns take longer, so may the queue's, up to this. Otherwise a busy process would hardly judge. */
const LONGEST_SLICE_MS = 15;
/** How much work an urgent cluster may have done before any other goes on. */
const HEAD_START_MS = 100;
/** From then on, it gets this many times the time. */
const URGENT_SHARE = 4;
/** The longest that the queue stands back for other work in one go. */
const GIVE_WAY_MS = 100;

export type Gate = 'list' | 'judgement';

/** One cluster's place in the queue. */
export interface Entry {
  /** Its status may be changing. */
  urgent: boolean;
  /** The weighted time that it has had. Whichever has had least goes next. */
  served: number;
  /** How long its steps have taken, in all. */
  busyMs: number;
  /** It has paused within a task. It goes on before any other, so that one task at a time takes memory. */
  midway: boolean;
  /** Runs its next step, and tells whether more remain. Never throws. */
  step(): boolean;
}

/**
 * Runs the work of all clusters, a step at a time: reading lists and changes,
 * and judging. It has one entry for each cluster, shares the time out fairly,
 * and gives the event loop a turn every few milliseconds. Under overload it
 * gets slower, and nothing in it times out.
 */
export class WorkQueue {
  private readonly gates = {
    /** Bounds the lists that are fetched faster than they can be read. */
    list: pLimit(32),
    /** If a whole fleet's judgements advanced together, none would end before its look-ups were out of date. */
    judgement: pLimit(16),
  };
  private readonly atGates = new Set<{ entry: Entry; since: number }>();
  /** With the time at which each began to wait for its next step. */
  private readonly waiting = new Map<Entry, number>();
  private midway?: Entry;
  private served = 0;
  private scheduled = false;
  private ahead = 0;
  private creditMs = GIVE_WAY_MS;
  private endPause?: () => void;

  constructor(private readonly now = () => performance.now()) {}

  /** How many clusters are waiting. */
  get depth(): number {
    const atGates = [...this.atGates].map(each => each.entry);
    return new Set([...this.waiting.keys(), ...atGates]).size;
  }

  /** How long the one that has waited longest has done so, in ms. */
  get waitMs(): number {
    const now = this.now();
    const [since = now] = this.waiting.values();
    const [first] = this.atGates;
    return now - Math.min(since, first?.since ?? now);
  }

  /** Runs `work` once few others of its sort are under way, in the order of coming. */
  admit(entry: Entry, sort: Gate, work: () => Promise<void>): void {
    const place = { entry, since: this.now() };
    this.atGates.add(place);
    void this.gates[sort](() => {
      this.atGates.delete(place);
      return work();
    });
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
    const since = this.now();
    setImmediate(() => {
      if (!this.ahead) this.runSlice(this.now() - since);
      else if (this.creditMs >= SLICE_MS) this.pause();
      else this.runSlice();
    });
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

  private runSlice(waitedMs = 0): void {
    const sliceMs = Math.min(Math.max(SLICE_MS, waitedMs), LONGEST_SLICE_MS);
    const start = this.now();
    let now = start;
    while (this.waiting.size && now - start < sliceMs) {
      const entry = this.midway ?? this.next();
      const share = entry.urgent ? URGENT_SHARE : 1;
      const before = now;
      if (!entry.midway) this.served = Math.max(this.served, entry.served);
      const more = entry.step();
      now = this.now();
      entry.busyMs += now - before;
      entry.served += (now - before) / share;
      this.midway = entry.midway ? entry : undefined;
      if (this.midway) continue;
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
