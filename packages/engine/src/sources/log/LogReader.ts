import type { ObjectRef } from '@cluster-health/backstage-plugin-cluster-health-common';
import { LogDigest } from '../../core/LogDigest';
import { LogRecord, RawRecord } from '../../core/LogRecord';
import { Registry } from '../../core/Registry';
import { DecisiveLines } from './DecisiveLines';
import { levelOf } from './headers';
import { LineSplitter } from './LineSplitter';
import { LogClock } from './LogClock';
import { LogStreams } from './LogStreams';
import { isUnknown, mayBeError, MessageTable } from './MessageTable';
import { ObservationTally } from './ObservationTally';
import { RecordAssembler } from './RecordAssembler';

export interface LogReaderOptions {
  /** The pod that wrote the log. Its digest then only supplies evidence. */
  pod?: ObjectRef;
  /** A time at or soon after the log's end, in ms: klog and journald write no year. */
  referenceTime?: number;
}

/** Boils a log down as it streams past, in bounded memory. Chunks may end anywhere. */
export class LogReader {
  private readonly pod?: ObjectRef;
  private readonly clock: LogClock;
  private readonly assembler: RecordAssembler;
  private readonly splitter: LineSplitter;
  private readonly tally = new ObservationTally();
  private readonly decisive = new DecisiveLines();
  private readonly table: MessageTable;
  private readonly streams: LogStreams;
  private records = 0;
  private recognised = false;

  constructor(registry: Registry, options: LogReaderOptions = {}) {
    this.table = MessageTable.of(registry);
    this.streams = new LogStreams(this.table);
    this.pod = options.pod;
    this.clock = new LogClock(options.referenceTime ?? Date.now());
    this.assembler = new RecordAssembler(this.clock, raw => this.read(raw));
    this.splitter = new LineSplitter((text, line) =>
      this.assembler.add(text, line),
    );
  }

  write(chunk: string): void {
    this.splitter.write(chunk);
  }

  end(): LogDigest {
    this.splitter.end();
    this.assembler.end();
    const { pod, clock } = this;
    return {
      pod,
      decisiveLines: pod ? this.decisive.pick(pod, clock) : [],
      recognised: this.recognised,
      endsAt: clock.endsAt,
      records: this.records,
      observations: this.tally.observations(clock),
    };
  }

  private read(raw: RawRecord): void {
    this.records++;
    this.recognised ||= this.table.routine.match(raw.text).length > 0;
    const stream = this.streams.of(raw);
    const triggered = this.table.triggers.match(raw.text);
    const level = levelOf(raw.text);
    if (!triggered.length && !mayBeError(level, raw) && !this.pod) {
      stream.add(raw, this.records);
      return;
    }

    const record = new LogRecord(raw, this.records, level);
    const layers = this.table.read(record, triggered, stream.context);
    const meanings = layers.flat();
    stream.add(raw, this.records);
    this.recognised ||=
      !meanings.every(isUnknown) || this.table.noise.test(record.text);
    if (this.pod) this.decisive.add(record, meanings);
    else this.tally.add(layers, record, stream);
  }
}
