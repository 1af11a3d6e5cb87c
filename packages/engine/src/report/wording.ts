import type {
  ClusterHealth,
  Coverage,
  Evidence,
  Symptom,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { listed } from '../core/prose';
import { describeRef } from '../core/refs';
import { formatMoment, timeOf } from '../core/time';

/** How much of each list a rendering shows; the JSON report has the rest. */
export const SHOWN = { symptoms: 10, evidence: 10, activity: 10 };

const GAPS: Partial<Record<Coverage['state'], string>> = {
  forbidden: 'Forbidden',
  failed: 'Could not read',
  'not-collected': 'Not collected',
};

/** One line, without what could steer a terminal or reorder the text around it. */
export function plainLine(text: string): string {
  return text
    .replace(/\p{Cf}/gu, '')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
}

export function moment(timestamp: string): string {
  const time = timeOf(timestamp);
  return time === undefined ? timestamp : formatMoment(time);
}

/** What stands beside the status: "as of 2026-03-01 14:05 UTC, partial". */
export function qualifiers({
  observedAt,
  stale,
  partial,
  watching,
  unchecked,
}: ClusterHealth): string {
  if (!observedAt) return 'not read';
  return [
    `as of ${moment(observedAt)}`,
    stale && 'stale',
    partial && 'partial',
    watching?.length && `watching ${watching.length}`,
    unchecked?.length && `${unchecked.length} unchecked`,
  ]
    .filter(Boolean)
    .join(', ');
}

export function symptomLine({ object, message }: Symptom): string {
  const name = describeRef(object);
  return message.includes(object.name) ? message : `${name}: ${message}`;
}

export function evidenceLine({ text, object, log }: Evidence): string {
  const source = [
    object && !text.includes(object.name) && describeRef(object),
    log && (log.line ? `log line ${log.line}` : 'log'),
  ].filter(Boolean);
  return source.length ? `${source.join(', ')}: ${text}` : text;
}

/** The first `limit` of `total` lines, and how many are left out. */
export function firstOf(
  lines: readonly string[],
  limit: number,
  total = lines.length,
): string[] {
  const shown = lines.slice(0, limit);
  return total > shown.length
    ? [...shown, `and ${total - shown.length} more`]
    : shown;
}

export function activityLines({ activity }: ClusterHealth): string[] {
  const lines = activity.map(({ at, text }) => `${moment(at)}: ${text}`);
  return firstOf(lines, SHOWN.activity);
}

export function watchingLines({ watching = [] }: ClusterHealth): string[] {
  const lines = watching.map(
    ({ title, since }) => `${title} (since ${moment(since)})`,
  );
  return firstOf(lines, SHOWN.activity);
}

export function uncheckedLines({ unchecked = [] }: ClusterHealth): string[] {
  return unchecked.map(({ subject, reason }) => `${subject}: ${reason}`);
}

/** What could not be seen, one line for each reason. */
export function gapLines({
  coverage,
  unchecked = [],
}: ClusterHealth): string[] {
  const gaps = coverage.filter(
    ({ state, detail }) =>
      GAPS[state] && !unchecked.some(each => each.reason === detail),
  );
  return [
    ...Map.groupBy(gaps, each => `${each.state} ${each.detail}`).values(),
  ].map(group => {
    const [{ state, detail }] = group;
    const kinds = listed(
      group.map(each => each.kind),
      Infinity,
    );
    return `${GAPS[state]}: ${kinds}${detail ? `. ${detail}` : ''}`;
  });
}
