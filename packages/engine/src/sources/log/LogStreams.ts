import { RawRecord } from '../../core/LogRecord';
import { MINUTE, SECOND } from '../../core/time';
import { LogStream } from './LogStream';
import { MessageTable } from './MessageTable';

/** The records of one log are never this far out of order. */
const STEP_BACK = MINUTE;
const MOST_STREAMS = 1000;

interface Open {
  stream: LogStream;
  at: number;
  /** Its last step was back in time, as every step is in a log that has the newest first. */
  reversing: boolean;
}

/** Tells apart the logs in one text: by their prefixes, by what stands between them, and by time stepping back. */
export class LogStreams {
  private readonly open = new Map<string | undefined, Open>();
  private newest?: Open;
  private count = 0;

  constructor(private readonly table: MessageTable) {}

  of({ at, source, afterBorder }: RawRecord): LogStream {
    if (afterBorder) this.open.clear();
    let open = this.open.get(source);
    if (!open || (at < open.at - STEP_BACK && !open.reversing)) {
      if (this.newest && this.count >= MOST_STREAMS) return this.newest.stream;
      const stream = new LogStream(this.count++, this.table);
      open = this.newest = { stream, at: open?.at ?? at, reversing: false };
      this.open.set(source, open);
    }
    if (at !== open.at) open.reversing = at < open.at - SECOND;
    open.at = at;
    return open.stream;
  }
}
