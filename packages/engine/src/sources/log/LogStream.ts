import { DAY, MINUTE } from '../../util/time';
import { ReadingContext } from './recognisers/Recogniser';
import { ANY_WRITER, WRITER_KINDS } from './recognisers/writers';

/** Longer than a restart takes. */
const PAUSE = 10 * MINUTE;
/** A busy log is never silent for this long, and a quiet one often is. */
const BREAK = { gap: 30 * MINUTE, most: 3, recordsAfter: 10 };
const MOST_CUTS = 100;

/** A place between two records where another log may begin. */
interface Cut {
  /** Of the record after it. */
  order: number;
  recordsBefore: number;
  latestBefore: number;
  gap: number;
}

/** What a record tells of the process that wrote it. */
interface Authorship {
  writers: number;
  startsUp: boolean;
  namesLease: boolean;
  /** It asks for another leader lease than was named before. */
  wantsOtherLease: boolean;
}

/**
 * Records that follow one another in time, with nothing to mark them as several
 * logs. They may still be: it cuts them where the writer changes, or the log breaks off.
 */
export class LogStream {
  readonly context: ReadingContext = {};

  private records = 0;
  private latest = 0;
  private cuts: Cut[] = [];
  private cutsMade = 0;
  /** Who may have written the records since the last cut, and those before it. */
  private writers = ANY_WRITER;
  private earlierWriters = 0;
  /** One process holds several components, as in k3s. */
  private mixed = false;
  /** For each kind of writer, the widest gap since a record that is not theirs. */
  private readonly widest = new Array<Cut | undefined>(WRITER_KINDS);
  private widestSinceLease?: Cut;
  private pause?: Cut;
  private readonly breaks: Cut[] = [];

  constructor(private readonly id: number) {}

  /** Changes wherever another log may have begun, so that its records are counted apart. */
  get stretch(): string {
    return `${this.id}/${this.cutsMade + this.breaks.length}`;
  }

  add(at: number, order: number, authorship: Authorship): void {
    if (this.records) {
      const { records, latest } = this;
      const gap = at - latest;
      this.consider(
        { order, recordsBefore: records, latestBefore: latest, gap },
        authorship,
      );
    }
    this.writers = this.writers & authorship.writers || authorship.writers;
    this.records++;
    if (at > this.latest) this.latest = at;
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

  private consider(
    here: Cut,
    { writers, startsUp, namesLease, wantsOtherLease }: Authorship,
  ): void {
    const { widest } = this;
    const wider = (cut?: Cut) => (cut && cut.gap > here.gap ? cut : here);
    for (let kind = 0; kind < WRITER_KINDS; kind++)
      widest[kind] = writers & (1 << kind) ? wider(widest[kind]) : undefined;

    if (here.gap > PAUSE) this.pause = here;
    if (here.gap > BREAK.gap && this.breaks.length <= BREAK.most)
      this.breaks.push(here);
    const { pause } = this;
    const sincePause = pause
      ? here.latestBefore + here.gap - pause.latestBefore - pause.gap
      : Infinity;
    if (here.gap > DAY) this.cut(here);
    else if (pause && startsUp && sincePause < MINUTE) this.cut(pause);

    this.widestSinceLease = wider(this.widestSinceLease);
    if (wantsOtherLease) this.cut(this.widestSinceLease);
    if (namesLease) this.widestSinceLease = undefined;

    if (!(this.writers & writers)) this.changeWriter(writers);
  }

  private changeWriter(writers: number): void {
    if (!this.mixed && this.earlierWriters & writers) {
      this.mixed = true;
      this.cuts = this.cuts.filter(each => each.gap > PAUSE);
    }
    this.earlierWriters |= this.writers;
    const [cut] = this.widest
      .flatMap(each => each ?? [])
      .sort((a, b) => b.order - a.order);
    if (!this.mixed || cut.gap > PAUSE) this.cut(cut);
  }

  private cut(cut: Cut): void {
    if (this.cutsMade >= MOST_CUTS || this.cuts.includes(cut)) return;
    this.cuts.push(cut);
    this.cutsMade++;
  }
}
