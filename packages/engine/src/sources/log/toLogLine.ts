import { LogLine } from '../../core/LogDigest';
import { LogRecord } from '../../core/LogRecord';
import { maskSecrets } from '../../core/maskSecrets';
import { clip } from '../../core/prose';
import { LogClock } from './LogClock';

const TEXT_LIMIT = 560;

/** Masks a text, then shortens it in the middle: Go errors end with their cause. */
export function excerpt(text: string, limit = TEXT_LIMIT): string {
  const line = clip(maskSecrets(text), Infinity);
  const half = Math.floor(limit / 2) - 2;
  return (
    line.length > limit ? `${line.slice(0, half)} … ${line.slice(-half)}` : line
  ).toWellFormed();
}

export function toLogLine(record: LogRecord, clock: LogClock): LogLine {
  return {
    text: excerpt(record.raw.replace(/,"stacktrace":"[^]*/, '}')),
    line: record.line,
    order: record.order,
    at: clock.toUtc(record.at),
  };
}
