import { builtIn } from '../../../packs';
import { LogReader, LogReaderOptions } from '../LogReader';

export const START = Date.UTC(2026, 5, 10, 9);

export function iso(second: number) {
  return new Date(START + second * 1000).toISOString();
}

export function klog(second: number, message: string, level = 'E') {
  const time = iso(second);
  return `${level}${time.slice(5, 7)}${time.slice(8, 10)} ${time.slice(11, 23)}000       1 source.go:10] ${message}`;
}

export function logfmt(second: number, message: string, fields = '') {
  return `time="${iso(second)}" level=info msg=${JSON.stringify(message)} ${fields}`;
}

export function json(second: number, msg: string, fields = {}) {
  return JSON.stringify({ level: 'warn', ts: iso(second), msg, ...fields });
}

/** A line, or several, at each of `count` moments that are `step` seconds apart. */
export function repeat(
  count: number,
  step: number,
  lines: (second: number) => string | string[],
) {
  return Array.from({ length: count }, (_, i) => lines(i * step)).flat();
}

/** Routine lines from `from` to `to`, enough of them to make more than an excerpt. */
export function routine(from: number, to: number) {
  return repeat(12, (to - from) / 11, second =>
    klog(from + second, 'Finished syncing job shop/report', 'I'),
  );
}

export function digestOf(text: string | string[], options?: LogReaderOptions) {
  const reader = new LogReader(builtIn, { referenceTime: START, ...options });
  reader.write([text].flat().join('\n'));
  return reader.end();
}

export function webhookError(cause = 'EOF', name = 'pods.guard.test') {
  return `failed calling webhook "${name}": failed to call webhook: Post "https://guard.policy.svc:443/check?timeout=10s": ${cause}`;
}
