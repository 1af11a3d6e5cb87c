import type {
  ClusterHealth,
  Coverage,
  Evidence,
  Incident,
  Symptom,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { groupsOf } from '../core/collections';
import { listed } from '../core/prose';
import { describeRef } from '../core/refs';
import { formatMoment, timeOf } from '../core/time';
import { factWords, outlookSections } from './outlookSections';

/** How much of each list a short rendering shows. */
const SHOWN = 5;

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
  facts,
}: ClusterHealth): string {
  if (!observedAt) return 'not read';
  return [
    `as of ${moment(observedAt)}`,
    stale && 'stale',
    partial && 'partial',
    watching?.length && `watching ${watching.length}`,
    unchecked?.length && `${unchecked.length} unchecked`,
    ...factWords(facts),
  ]
    .filter(Boolean)
    .join(', ');
}

function symptomLine({ object, message }: Symptom): string {
  const name = describeRef(object);
  return message.includes(object.name) ? message : `${name}: ${message}`;
}

export function symptomLines(
  { symptoms, symptomCount }: Incident,
  limit = SHOWN,
): string[] {
  return firstOf(symptoms.map(symptomLine), symptomCount, limit);
}

export function evidenceLine({ text, object, log }: Evidence): string {
  const source = [
    object && !text.includes(object.name) && describeRef(object),
    log && (log.line ? `log line ${log.line}` : 'log'),
  ].filter(Boolean);
  return source.length ? `${source.join(', ')}: ${text}` : text;
}

/** The first of `total` lines, and how many are left out. */
export function firstOf(
  lines: readonly string[],
  total = lines.length,
  limit = SHOWN,
): string[] {
  const shown = lines.slice(0, limit);
  return total > shown.length
    ? [...shown, `and ${total - shown.length} more`]
    : shown;
}

function kindsOf(coverage: readonly Coverage[]): string {
  return listed(
    coverage.map(each => each.kind),
    Infinity,
  );
}

/** What could not be seen, one line for each reason. */
function gapLines(
  { coverage, unchecked = [] }: ClusterHealth,
  verbose: boolean,
): string[] {
  const read = coverage.filter(each => each.state === 'read');
  const gaps = coverage.filter(
    ({ state, detail }) =>
      GAPS[state] && !unchecked.some(each => each.reason === detail),
  );
  return groupsOf(gaps, each => `${each.state} ${each.detail}`).map(group => {
    const [{ state, detail }] = group;
    const isMost = group.length > Math.max(read.length, SHOWN);
    if (state === 'not-collected' && isMost && !verbose && !detail)
      return read.length
        ? `Objects other than ${kindsOf(read)}`
        : "The cluster's objects: this verdict is about the given text alone";
    return `${GAPS[state]}: ${kindsOf(group)}${detail ? `. ${detail}` : ''}`;
  });
}

/** The lists that follow the incidents, each under its heading. */
export function sectionsOf(
  cluster: ClusterHealth,
  verbose = false,
): [string, string[]][] {
  const some = (lines: string[], total?: number) =>
    firstOf(lines, total, verbose ? Infinity : SHOWN);
  const { watching = [], unchecked = [], activity } = cluster;
  const sections = Object.entries({
    'Watching, within the grace period': some(
      watching.map(({ title, since }) => `${title} (since ${moment(since)})`),
    ),
    Unchecked: unchecked.map(({ subject, reason }) => `${subject}: ${reason}`),
    'Recent activity': some(
      activity.map(({ at, text }) => `${moment(at)}: ${text}`),
    ),
    'Not seen': gapLines(cluster, verbose),
  });
  return [...sections, ...outlookSections(cluster, some, verbose)];
}
