import { RawRecord } from '../../core/LogRecord';
import { LogContext } from '../../core/Message';
import { DAY, MINUTE, SECOND } from '../../core/time';
import { MessageTable, Writers } from './MessageTable';

/** Longer than a restart takes. */
const PAUSE = 10 * MINUTE;
/** A busy log is never silent for this long, and a quiet one often is. */
const BREAK = { gap: 30 * MINUTE, most: 3, recordsAfter: 10 };
const MOST_CUTS = 100;
/** For speed, a busy log's writer is looked for in so many records after each gap, and then in one of so many. */
const SAMPLE = 16;

/** A place between two records where another log may begin. */
interface Cut {
  /** Of the record after it. */
  order: number;
  recordsBefore: number;
  latestBefore: number;
  gap: number;
}

function wider(before: Cut | undefined, here: Cut): Cut {
  return before && before.gap > here.gap ? before : here;
}

/**
 * Records that follow one another in time, with nothing to mark them as several
 * logs. They may still be: it cuts them where the writer changes, or the log breaks off.
 */
export class LogStream {
  readonly context: LogContext = {};

  private records = 0;
  private sinceGap = 0;
  private lease?: LogContext['lease'];
  private latest = 0;
  private cuts: Cut[] = [];
  private cutsMade = 0;
  /** Who may have written the records since the last cut, and those before it. */
  private writers: boolean[] = [];
  private earlierWriters: Writers = [];
  /** One process holds several components, as in k3s. */
  private mixed = false;
  /** For each writer, the widest gap since a record that is not theirs. */
  private readonly widest: (Cut | undefined)[] = [];
  private widestSinceLease?: Cut;
  private pause?: Cut;
  private readonly breaks: Cut[] = [];

  constructor(
    private readonly id: number,
    private readonly table: MessageTable,
  ) {}

  /** Changes wherever another log may have begun, so that its records are counted apart. */
  get stretch(): string {
    return `${this.id}/${this.cutsMade + this.breaks.length}`;
  }

  /** Call it once the messages have read the record. */
  add({ at, text }: RawRecord, order: number): void {
    const { records, latest, lease } = this;
    const gap = at - latest;
    const namesLease = this.context.lease !== lease;
    this.lease = this.context.lease;
    this.context.previous = text;
    this.records++;
    if (gap > 0) this.latest = at;
    this.sinceGap = gap >= SECOND ? 0 : this.sinceGap + 1;
    if (this.sinceGap > SAMPLE && this.sinceGap % SAMPLE && !namesLease) return;

    const writers = this.table.writersOf(text);
    if (!records) {
      this.writers = [...writers];
      return;
    }
    const here = { order, recordsBefore: records, latestBefore: latest, gap };
    this.considerPause(here, text);
    this.considerWriter(here, writers);
    this.widestSinceLease = wider(this.widestSinceLease, here);
    const wantsLease = this.context.leaseWantedBy === order;
    if (wantsLease && lease && lease.name !== this.lease?.name)
      this.cut(this.widestSinceLease);
    if (namesLease) this.widestSinceLease = undefined;
  }

  /** The log that holds a record. */
  logAt(order: number): { id: string; records: number; endsAt: number } {
    const breaks = this.breaks.filter(
      each =>
        this.breaks.length <= BREAK.most &&
        this.records - each.recordsBefore >= BREAK.recordsAfter,
    );
    const cuts = [...this.cuts, ...breaks].sort((a, b) => a.order - b.order);
    const start = cuts.findLast(each => each.order <= order);
    const end = cuts.find(each => each.order > order);
    return {
      id: `${this.id}/${start?.order ?? 0}`,
      records:
        (end?.recordsBefore ?? this.records) - (start?.recordsBefore ?? 0),
      endsAt: end?.latestBefore ?? this.latest,
    };
  }

  private considerPause(here: Cut, text: string): void {
    if (here.gap > PAUSE) this.pause = here;
    if (here.gap > BREAK.gap && this.breaks.length <= BREAK.most)
      this.breaks.push(here);
    const { pause, latest } = this;
    if (here.gap > DAY) this.cut(here);
    else if (
      pause &&
      latest - pause.latestBefore - pause.gap < MINUTE &&
      this.table.startUp.match(text).length
    )
      this.cut(pause);
  }

  private considerWriter(here: Cut, writers: Writers): void {
    const { widest, writers: before } = this;
    let same = false;
    for (let i = 0; i < writers.length; i++) {
      widest[i] = writers[i] ? wider(widest[i], here) : undefined;
      same ||= writers[i] && before[i];
    }
    if (same) {
      for (let i = 0; i < writers.length; i++) before[i] &&= writers[i];
      return;
    }

    const earlier = this.earlierWriters;
    if (!this.mixed && writers.some((may, index) => may && earlier[index])) {
      this.mixed = true;
      this.cuts = this.cuts.filter(each => each.gap > PAUSE);
    }
    this.earlierWriters = before.map((may, index) => may || earlier[index]);
    this.writers = [...writers];
    const [cut] = this.widest
      .flatMap(each => each ?? [])
      .sort((a, b) => b.order - a.order);
    if (cut && (!this.mixed || cut.gap > PAUSE)) this.cut(cut);
  }

  private cut(cut: Cut): void {
    if (this.cutsMade >= MOST_CUTS || this.cuts.includes(cut)) return;
    this.cuts.push(cut);
    this.cutsMade++;
  }
}
