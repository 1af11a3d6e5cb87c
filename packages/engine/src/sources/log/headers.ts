import { Level } from '../../core/LogRecord';
import { HOUR, MINUTE, SECOND } from '../../core/time';
import { LogClock } from './LogClock';

/** By the first letter of warning, error, fatal, panic and critical. */
const LEVELS: Record<string, Level | undefined> = {
  w: 'warning',
  e: 'error',
  f: 'fatal',
  p: 'fatal',
  c: 'fatal',
};

const MONTHS = 'JanFebMarAprMayJunJulAugSepOctNovDec';
const DATED = String.raw`\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d:\d\d(?:[.,]\d{1,9})?(?:Z|[+-]\d\d:?\d\d)?`;
const EPOCH = String.raw`1\d{9}(?:\d{3})?(?:\.\d{1,9})?|1\.\d{1,20}e\+(?:09|12)`;
const SYSLOG = String.raw`[A-Z][a-z]{2} [ \d]?\d \d\d:\d\d:\d\d(?:\.\d{1,9})?`;

const KLOG = /^[IWEF]\d{4} \d\d:\d\d:\d\d/;
const KLOG_PADDED = /^([IWEF]\d{4}) {2,4}(?=\d\d:\d\d:\d\d)/;
const LEADING_TIME = new RegExp(String.raw`^\[?(${DATED}|${EPOCH})[\s\]]`);
/** After a short prefix, as Talos relays the kernel's log. */
const BRACKETED_TIME = new RegExp(String.raw`^[^["]{1,100}\[(${DATED})\]: `);
const TIME_FIELD = new RegExp(
  String.raw`(?:"(?:ts|time|@?timestamp)": ?|\b(?:time|ts)=)"?(${DATED}|${EPOCH})`,
);
const LEVEL_FIELD =
  /(?:"(?:level|severity)": ?|\blevel=)"?([a-z]{1,8})|^(?:\[?\d\S{0,40}(?: [\d:.,\]]{8,20})?\s{1,8})?\[?(info|warn(?:ing)?|debug|error|fatal|panic|[IWEC](?= \|)|(?:erro|fata)(?=\[))[\s:[\]]/i;
const PREFIX = new RegExp(
  String.raw`^(?:\s{0,16}(?:[>|] )?(?=[[\dA-Z]))?(?:\[(pod/[^\]\s]{1,400})\] )?` +
    String.raw`(?:(${DATED}|${SYSLOG}) (?:std(?:out|err) ([FP])(?: |$)|([\w.-]{1,253}) [\w.@-]{1,64}(?:\[\d{1,10}\]|(?<=\d\d [\w.-]+ (?:kernel|kubelet|systemd|containerd|etcd))): )?)?`,
);
/** A Markdown quote or list, or a terminal's frame. klog ends a long value with `> key=`. */
const MARGIN =
  /^(?:(?:> ?){1,4}(?![ >]|$|(?!time=|ts=|level=)\w{1,40}=)|(?:> ?){1,4}(?=\s{2}|\t)|[*│] {1,4}|`(?!`) ?)/;
/** The names that stern, Compose and k9s put before a line, or the address that Talos does. */
const SOURCE = new RegExp(
  String.raw`^((?:[a-z][\w./-]{0,252}:? {1,4}){1,3}|[\d.]{7,15}: )(?: {0,40}\| )?` +
    String.raw`(?=[IWEF]\d{4} \d\d:|time="|level=|\{"(?:level|ts|time|severity)":|\[(?:INFO|WARNING|ERROR|FATAL)\] |${DATED}\s)`,
);

/** What a container runtime, kubectl or journald put before a line. */
export interface Wrapped {
  body: string;
  time?: string;
  host?: string;
  /** The pod and container, if a prefix named them. */
  pod?: string;
  /** The runtime cut the line, and the next piece continues it. */
  partial?: boolean;
}

function fromDocker(line: string): Wrapped {
  try {
    const { log, time } = JSON.parse(line);
    return {
      body: log.replace(/\r?\n$/, ''),
      time: typeof time === 'string' ? time : undefined,
      partial: !log.endsWith('\n'),
    };
  } catch {
    return { body: line };
  }
}

export function unwrap(line: string): Wrapped {
  if (KLOG.test(line)) return { body: line };
  const bare = line.replace(MARGIN, '');
  const source = SOURCE.exec(bare);
  return source
    ? { ...withoutPrefix(bare.slice(source[0].length)), pod: source[1] }
    : withoutPrefix(bare);
}

function withoutPrefix(line: string): Wrapped {
  if (line.startsWith('{"log":"')) return fromDocker(line);
  if (KLOG.test(line)) return { body: line };
  const [prefix, pod, time, piece, host] = PREFIX.exec(line)!;
  // Indentation alone is no prefix: it may mark a continuation.
  if (!time && !prefix.trim()) return { body: line };
  return {
    body: line.slice(prefix.length),
    time,
    host,
    pod,
    partial: piece === 'P',
  };
}

function twoDigits(text: string, at: number): number {
  return text.charCodeAt(at) * 10 + text.charCodeAt(at + 1) - 11 * 48;
}

/** Of `hh:mm:ss.mmm` at `at`. Date.parse is too slow to call for every record. */
function timeOfDay(text: string, at: number): number {
  const ms = twoDigits(text, at + 9) * 10 + text.charCodeAt(at + 11) - 48;
  return (
    twoDigits(text, at) * HOUR +
    twoDigits(text, at + 3) * MINUTE +
    twoDigits(text, at + 6) * SECOND +
    (text[at + 8] === '.' && ms >= 0 && ms < 1000 ? ms : 0)
  );
}

let lastDate = { text: '-', start: NaN };

function datedTime(text: string): number {
  if (!text.startsWith(lastDate.text)) {
    const date = text.slice(0, 10);
    lastDate = { text: date, start: Date.parse(date.replaceAll('/', '-')) };
  }
  const zone = text.endsWith('Z') ? null : /([+-]\d\d):?(\d\d)$/.exec(text);
  const offset = zone
    ? Number(zone[1]) * HOUR + Number(zone[1][0] + zone[2]) * MINUTE
    : 0;
  return lastDate.start + timeOfDay(text, 11) - offset;
}

/** Sets the clock from a time as `unwrap` or a record's header gives it. */
export function setClock(clock: LogClock, time: string): void {
  if (time[3] === ' ') {
    const month = MONTHS.indexOf(time.slice(0, 3)) / 3;
    const at = time.indexOf(':') - 2;
    if (Number.isInteger(month))
      clock.setYearless(month, Number(time.slice(4, at)), timeOfDay(time, at));
  } else if (time[13] === ':') {
    clock.setDated(datedTime(time));
  } else {
    const epoch = Number(time);
    clock.setDated(Math.floor(epoch < 1e11 ? epoch * SECOND : epoch));
  }
}

/** Sets the clock from a record's own header; false if it has none. */
export function readTime(record: string, clock?: LogClock): boolean {
  if (KLOG.test(record)) {
    clock?.setYearless(
      twoDigits(record, 1) - 1,
      twoDigits(record, 3),
      timeOfDay(record, 6),
    );
    return true;
  }
  const time = (LEADING_TIME.exec(record) ??
    TIME_FIELD.exec(record) ??
    BRACKETED_TIME.exec(record))?.[1];
  if (time && clock) setClock(clock, time);
  return time
    ? true
    : KLOG_PADDED.test(record) &&
        readTime(record.replace(KLOG_PADDED, '$1 '), clock);
}

export function isKlog(record: string): boolean {
  return KLOG.test(record);
}

export function levelOf(record: string): Level {
  const word = isKlog(record)
    ? record
    : LEVEL_FIELD.exec(record)?.findLast(Boolean);
  if (word) return LEVELS[word[0].toLowerCase()] ?? 'other';
  // Kubernetes' JSON has no level, but gives a verbosity to all except errors.
  if (!/^\{"ts":[\d.e+]+,"(?:logger|caller)":/.test(record)) return 'none';
  return record.includes('"v":') ? 'other' : 'error';
}
