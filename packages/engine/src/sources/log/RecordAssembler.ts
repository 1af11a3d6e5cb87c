import { stripVTControlCharacters } from 'node:util';
import { RawRecord } from '../../core/LogRecord';
import { readTime, setClock, unwrap, Wrapped } from './headers';
import { LogClock } from './LogClock';
import { nextRecordStart } from './recordStart';

/** The most of one record that is read. */
const RECORD_LIMIT = 16 * 1024;

/** Lines that belong to the record before them: values, traces, HTTP headers and PEM. */
const CONTINUATION =
  /^(?:[ \t]{1,32}(?![ \t]|\[?(?:INFO|WARN(?:ING)?|ERROR|DEBUG|FATAL)\b|(?:info|warn|error|fatal)(?:\t| {2})|(?<= )panic: )|Trace\[\d|, Header|> |-----END|[A-Za-z0-9+/]{16,}={0,2}$|[A-Za-z0-9+/]{1,16}={1,2}$)/;
/** What stands between two logs: a code fence, a prompt, or the heading that `tail` or a cluster-info dump gives each. */
const BORDER =
  /^(?:```|~~~|={2,4}>? (?:\S{1,400} <==|(?:START|END) logs)|(?:kubectl|oc) (?:.{0,200} )?logs |(?:PS [^>]{1,200}>|(?:\[[^\]]{1,100}\]|\S{0,100}) ?[$#%❯]) (?:sudo )?(?:kubectl|oc|k|journalctl|crictl|docker|cat|tail) )/;
/** Shell traces and blank lines. */
const FILLER = /^(?:\+{1,8} |$)/;

/** Makes records of lines: takes prefixes off, joins what was split, and splits what was joined. */
export class RecordAssembler {
  private open?: RawRecord;
  private afterBorder = false;
  private cut?: Wrapped & { line: number };

  constructor(
    private readonly clock: LogClock,
    private readonly onRecord: (record: RawRecord) => void,
  ) {}

  add(text: string, line: number): void {
    const plain = text.includes('\x1b') ? stripVTControlCharacters(text) : text;
    const wrapped = unwrap(plain.endsWith('\r') ? plain.slice(0, -1) : plain);
    if (!wrapped.partial && !this.cut) {
      this.addWhole(wrapped, line);
      return;
    }
    this.cut ??= { ...wrapped, body: '', line };
    if (this.cut.body.length < RECORD_LIMIT) this.cut.body += wrapped.body;
    if (!wrapped.partial) this.endCut();
  }

  end(): void {
    this.endCut();
    this.close();
  }

  private endCut(): void {
    if (this.cut) this.addWhole(this.cut, this.cut.line);
    this.cut = undefined;
  }

  private addWhole(wrapped: Wrapped, line: number): void {
    const { body, time } = wrapped;
    if (time) setClock(this.clock, time);
    for (let start = 0, end; start >= 0; start = end) {
      end = nextRecordStart(body, start + 1);
      const piece = end < 0 ? body.slice(start) : body.slice(start, end);
      // A prefix knows the zone, which klog does not; JSON knows the year, which journald does not.
      const ownTime =
        !time || start > 32 || (time[3] === ' ' && piece[0] === '{');
      this.addPiece(piece, line, ownTime, wrapped);
    }
  }

  private addPiece(
    piece: string,
    line: number,
    ownTime: boolean,
    { host, pod, time }: Wrapped,
  ): void {
    const { open, clock } = this;
    const text = piece.slice(0, RECORD_LIMIT).trim();
    const headed = readTime(text, ownTime ? clock : undefined);
    if (!headed && open && CONTINUATION.test(piece)) {
      const room = RECORD_LIMIT - open.text.length;
      if (room > 0) open.text += `\n${text.slice(0, room)}`;
    } else if (!headed && BORDER.test(text)) {
      this.afterBorder = true;
    } else if (headed || !FILLER.test(text)) {
      this.close();
      const { afterBorder } = this;
      const source = pod ?? host;
      const timed = headed || time !== undefined;
      const at = clock.now;
      this.open = { text, line, at, source, afterBorder, host, timed };
      this.afterBorder = false;
    }
  }

  private close(): void {
    if (this.open) this.onRecord(this.open);
    this.open = undefined;
  }
}
