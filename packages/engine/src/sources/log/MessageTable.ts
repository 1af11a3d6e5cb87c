import { Level, LogRecord, RawRecord } from '../../core/LogRecord';
import { LogWriter } from '../../core/LogWriter';
import { LogContext, Meaning, Message } from '../../core/Message';
import { Registry } from '../../core/Registry';
import { WRITER } from '../../model/logs/logObjects';
import { isKlog } from './headers';
import { shapeOf } from './shapeOf';
import { TriggerIndex } from './TriggerIndex';

const CRASH = /^(?:panic: |fatal error: |Traceback \(most recent)/;
/** What controller-runtime's and Kubernetes' commands log, as a mere error, just before they exit. */
const EXIT =
  /problem running manager|unable to (?:start|create) (?:the )?(?:manager|controller)\b|"command failed"|[Ff]ailed to run [Kk]ubelet/;
/** Records that are worth reading whatever their level, since components report failures at any. */
const TROUBLE: Message = {
  rank: Infinity,
  triggers: [
    'Traceback (most',
    'ailed to ',
    'nable to ',
    'ould not ',
    ' failed: ',
    ' failed"',
    'timed out',
    'unhealthy',
    'not healthy',
    'connection refused',
    'i/o timeout',
    "type: 'Warning'",
    'type="Warning"',
    '" error="',
  ],
};
/** How a record without a level reports an error. */
const FAILURE =
  /(?:^|\s)(?:[Ee]rror|[Ff]ail(?:ed|ure)|[Ff]atal|[Uu]nable to|[Cc]annot|[Cc]ould not|denied|refused|timed out)(?:[\s:,.]|$)/;

export function mayBeError(level: Level, { text, timed }: RawRecord): boolean {
  return level === 'none' ? timed && FAILURE.test(text) : level !== 'other';
}

function isCrash(
  { level, text }: LogRecord,
  { previous = '' }: LogContext,
): boolean {
  return (
    level === 'fatal' ||
    CRASH.test(text) ||
    // A command prints the error that ends it without a header.
    (text.startsWith('Error: ') && isKlog(previous)) ||
    (level === 'error' && EXIT.test(text))
  );
}

function anyOf(patterns: readonly RegExp[]): RegExp {
  return new RegExp(patterns.map(each => each.source).join('|') || '(?!)');
}

/** Whether it is the bare fact of a crash or an error, which no message gave. */
export function isUnknown({ object, good }: Meaning): boolean {
  return object === WRITER && !good;
}

/** For each of the packs' log writers, whether it is one of them. */
export type Writers = readonly boolean[];

const tables = new WeakMap<Registry, MessageTable>();

/** The packs' messages and log writers, indexed for reading logs. */
export class MessageTable {
  readonly triggers: TriggerIndex<Message>;
  readonly routine: TriggerIndex<LogWriter>;
  readonly startUp: TriggerIndex<LogWriter>;
  private readonly anyWriter: Writers;
  private readonly klogWriters: Writers;
  private readonly phrases: TriggerIndex<[string, Writers]>;
  readonly noise: RegExp;
  private readonly passing: RegExp;
  private readonly failure: RegExp;

  static of(registry: Registry): MessageTable {
    if (!tables.has(registry)) tables.set(registry, new MessageTable(registry));
    return tables.get(registry)!;
  }

  private constructor({ messages, packs }: Registry) {
    const writers = packs.flatMap(pack => pack.logWriters ?? []);
    const phrases = writers
      .flatMap(each => each.phrases)
      .map((phrase): [string, Writers] => [
        phrase,
        writers.map(each => each.phrases.includes(phrase)),
      ]);
    this.anyWriter = writers.map(() => true);
    this.klogWriters = writers.map(each => !each.neverKlog);
    this.triggers = new TriggerIndex(
      [...messages, TROUBLE],
      each => each.triggers ?? [],
    );
    this.routine = new TriggerIndex(writers, each => each.routine);
    this.startUp = new TriggerIndex(writers, each => each.startUp ?? []);
    this.phrases = new TriggerIndex(phrases, ([phrase]) => [phrase]);
    this.noise = anyOf(writers.flatMap(each => each.noise ?? []));
    this.passing = anyOf(writers.flatMap(each => each.passing ?? []));
    this.failure = anyOf(writers.flatMap(each => each.failures ?? []));
  }

  /** The components that may have written a record. */
  writersOf(text: string): Writers {
    let possible = isKlog(text) ? this.klogWriters : this.anyWriter;
    for (const [, writers] of this.phrases.match(text))
      possible = possible.map((may, index) => may && writers[index]);
    return possible.some(Boolean) ? possible : this.anyWriter;
  }

  /** What the record says, in layers: an error, then the errors that it wraps. */
  read(
    record: LogRecord,
    triggered: readonly Message[],
    context: LogContext,
  ): Meaning[][] {
    const layers: Meaning[][] = [];
    for (const message of triggered) {
      if (message.lastResort && layers.some(each => !each[0]?.good)) continue;
      const layer = message.read?.(record, context);
      if (layer) layers.push(layer);
    }
    const outermost = layers.find(each => each[0] && !each[0].good)?.[0];
    const crashed = isCrash(record, context) && !record.harmless;
    // A known fault does not excuse the process for dying of it, nor good news for being an error.
    const explained = outermost
      ? outermost.exits || !crashed
      : layers.some(each => !each.length);
    const reportsTrouble = !layers.length && triggered.includes(TROUBLE);
    const topic =
      !explained &&
      (crashed ? 'crash' : this.unknownTopic(record, reportsTrouble));
    if (!topic || record.conflict) return layers;
    const facts = { message: record.message, gist: record.gist };
    return [
      [{ topic, object: WRITER, facts, shape: shapeOf(record) }],
      ...layers,
    ];
  }

  private unknownTopic(
    record: LogRecord,
    reportsTrouble: boolean,
  ): string | undefined {
    const { level, text, timed } = record;
    if (record.harmless)
      return level === 'error' && !this.noise.test(text)
        ? 'passing-error'
        : undefined;
    const isError =
      level === 'error' || (level === 'none' && timed && FAILURE.test(text));
    const failed =
      level === 'warning'
        ? reportsTrouble || this.failure.test(text)
        : reportsTrouble && (level === 'other' || timed);
    if ((!isError && !failed) || this.noise.test(text)) return undefined;
    return isError && !this.passing.test(text)
      ? 'other-error'
      : 'passing-error';
  }
}
