import { withoutHeader } from './withoutHeader';

/** `none`: the record gives no level. `other`: it gives one below a warning. */
export type Level = 'none' | 'other' | 'warning' | 'error' | 'fatal';

export interface RawRecord {
  text: string;
  line: number;
  /** On the log's own scale. */
  at: number;
  /** Whose log its prefix says that it is. */
  source?: string;
  afterBorder: boolean;
  /** It has a time of its own, so it is neither prose nor a stack's frame. */
  timed: boolean;
  /** The machine, if journald named it. */
  host?: string;
}

const ESCAPES: Record<string, string> = {
  n: ' ',
  t: ' ',
  u003c: '<',
  u003e: '>',
  u0026: '&',
  x5c: '',
};
const CANCELLED =
  /context canceled|operation was canceled|code = Canceled|use of closed network connection/;
const KLOG_HEADER = /^[IWEF]\d{4} [^\]]{8,120}\] /;
const KLOG_MESSAGE = /^[IWEF]\d{4} [^\]]{8,120}\] "([^"]{1,300})"/;
const fieldPatterns = new Map<string, RegExp>();

function unescape(text: string): string {
  return text.includes('\\')
    ? text.replace(/\\+(["nt]|u003[ce]|u0026|x5c)?/g, (all, code?: string) =>
        code ? (ESCAPES[code] ?? code) : all,
      )
    : text;
}

/** A copy that does not keep the whole chunk alive, as a slice of it would. */
function detached(text: string): string {
  return ` ${text}`.slice(1);
}

/** A record that is worth reading closely. It looks the same in klog, logfmt and JSON. */
export class LogRecord {
  readonly raw: string;
  /** Without escapes, so that a wrapped error reads as it would alone. */
  readonly text: string;
  readonly line: number;
  readonly at: number;
  readonly host?: string;
  readonly timed: boolean;

  constructor(
    record: RawRecord,
    readonly order: number,
    readonly level: Level,
  ) {
    this.raw = detached(record.text);
    this.text = unescape(this.raw);
    this.line = record.line;
    this.at = record.at;
    this.timed = record.timed;
    this.host = record.host && detached(record.host);
  }

  /** It lost a race with another writer, and will try again. */
  get conflict(): boolean {
    return this.has('the object has been modified');
  }

  /** A conflict, or a caller that hung up. The latter is harmless only now and then: it may have tired of waiting. */
  get harmless(): boolean {
    return this.conflict || CANCELLED.test(this.text);
  }

  has(text: string): boolean {
    return this.text.includes(text);
  }

  /** The first group that took part in the first match. */
  capture(pattern: RegExp): string | undefined {
    return pattern.exec(this.text)?.find((group, index) => index && group);
  }

  /** The value of `name=value`, `name="value"`, `name=<…>` or `"name":"value"`. */
  field(name: string): string | undefined {
    let pattern = fieldPatterns.get(name);
    if (!pattern) {
      // Some writers leave a message unquoted.
      const bare =
        name === 'msg'
          ? String.raw`.*?(?= [\w.]+=|$|\n)`
          : String.raw`[^\s,}]*`;
      pattern = new RegExp(
        String.raw`(?:\s${name}=|"${name}"(?:=|: ?))(?:"([^"\\]*(?:\\.[^"\\]*)*)|<\n([^]*?)(?:\n>|$)|(${bare}))`,
      );
      fieldPatterns.set(name, pattern);
    }
    const found = pattern.exec(this.raw);
    return unescape(found?.[1] ?? found?.[2] ?? found?.[3] ?? '') || undefined;
  }

  /** The error that the record reports, or else its message. */
  get message(): string {
    return (
      this.field('err') ??
      this.field('error') ??
      this.field('msg') ??
      this.text.replace(KLOG_HEADER, '')
    );
  }

  /** What failed and why, without the header and the other fields. */
  get gist(): string {
    const error = this.field('err') ?? this.field('error');
    const what = this.field('msg') ?? this.capture(KLOG_MESSAGE);
    return error && what ? `${what}: ${error}` : withoutHeader(this.text);
  }

  /** The message from where `pattern` first matches. */
  messageFrom(pattern: RegExp): string {
    const { message } = this;
    const text = pattern.test(message) ? message : this.text;
    const start = text.search(pattern);
    return start < 0 ? message : text.slice(start);
  }
}
