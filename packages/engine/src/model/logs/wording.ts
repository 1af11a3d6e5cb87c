import type { Evidence } from '@cluster-health/backstage-plugin-cluster-health-common';
import { LogLine, Observation, UNNAMED } from '../../core/LogDigest';
import { fullName, NamespacedName } from '../../core/refs';
import { isoTime, SECOND } from '../../core/time';

/** "620 ms" or "1.8 s". */
export function formatLatency(ms: number): string {
  return ms < SECOND ? `${Math.round(ms)} ms` : `${(ms / SECOND).toFixed(1)} s`;
}

/** "lease a/b", or "a lease" if the log does not name it. */
export function called(noun: string, object: NamespacedName): string {
  return object.name === UNNAMED ? `a ${noun}` : `${noun} ${fullName(object)}`;
}

/** "Logged 40 times, from 11:20:02 (line 5) to 11:59:30 (line 62)." */
export function extentOf({ count, first, last }: Observation): string {
  const [from, to] = [first, last].map(({ at }) =>
    at === undefined ? undefined : isoTime(at),
  );
  const oneDay = from?.slice(0, 10) === to?.slice(0, 10);
  const place = (time: string | undefined, line: number) =>
    time
      ? `${time.slice(oneDay ? 11 : 5, 19).replace('T', ' ')} (line ${line})`
      : `line ${line}`;
  return count === 1
    ? `Logged once, at ${place(to, last.line)}.`
    : `Logged ${count} times, from ${place(from, first.line)} to ${place(to, last.line)}.`;
}

export function asEvidence({ text, line, at }: LogLine): Evidence {
  return { text, ...(at !== undefined && { at: isoTime(at) }), log: { line } };
}

/** Why any call may fail. A pack's messages come first. */
export const REASONS: [RegExp, string][] = [
  [
    /has expired or is not yet valid/,
    'a certificate has expired or is not yet valid',
  ],
  [/x509: /, 'its certificate is not trusted'],
  [/Unauthorized|provide credentials/, 'the credentials are rejected'],
  [/forbidden/, 'the request is forbidden'],
  [/service "[^"]*" not found/, 'its Service does not exist'],
  [/no service port/, 'its Service lacks the port'],
  [/no endpoints available/, 'its Service has no ready endpoint'],
  [/lookup \S+ on |no such host/, 'the name does not resolve'],
  [/connection refused/, 'connections are refused'],
  [/no route to host|network is unreachable/, 'there is no route to it'],
  [
    /deadline exceeded|Timeout exceeded|timeout(?!=)|timed out|time allotted/,
    'requests time out',
  ],
];
