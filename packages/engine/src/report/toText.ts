import type {
  ClusterHealth,
  Incident,
  Severity,
  Status,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { styleText } from 'node:util';
import wrapAnsi from 'wrap-ansi';
import { describeRef } from '../core/refs';
import { decisiveEvidence } from './decisiveEvidence';
import { runbookCommand } from './runbookCommand';
import {
  evidenceLine,
  firstOf,
  moment,
  plainLine,
  qualifiers,
  sectionsOf,
  symptomLines,
} from './wording';

/** @public */
export interface TextOptions {
  /** Wrap at this column. By default, lines stay whole. */
  width?: number;
  colour?: boolean;
  /** Show every incident, list and piece of evidence whole. */
  verbose?: boolean;
  /** Shell words that `cluster-health runbook` needs in order to know the added checks. */
  runbookFlags?: readonly string[];
}

const COLOURS = {
  healthy: 'green',
  info: 'cyan',
  warning: 'yellow',
  critical: 'red',
  unknown: 'magenta',
} as const;

/** So many incidents are told in full; the others get their titles. */
const TOLD = 5;
const NARROWEST = 20;

/** Never breaks a word, so that names and URLs can be copied. */
function wrap(text: string, lead: string, { width }: TextOptions): string[] {
  const line = plainLine(text);
  const room = width && Math.max(width - lead.length, NARROWEST);
  return (room ? wrapAnsi(line, room) : line)
    .trimStart()
    .split('\n')
    .map((each, index) => (index ? ' '.repeat(lead.length) : lead) + each);
}

function headline(
  level: Status | Severity,
  text: string,
  indent: string,
  options: TextOptions,
): string[] {
  const label = level.toUpperCase();
  const [first, ...rest] = wrap(text, `${indent}${label}  `, options);
  const shown = options.colour
    ? styleText(['bold', COLOURS[level]], label, { validateStream: false })
    : label;
  return [first.replace(label, shown), ...rest];
}

function list(
  heading: string,
  items: readonly string[],
  indent: string,
  options: TextOptions,
): string[] {
  if (!items.length) return [];
  return [
    `${indent}${heading}:`,
    ...items.flatMap(item => wrap(item, `${indent}  - `, options)),
  ];
}

function incidentLines(incident: Incident, options: TextOptions): string[] {
  const { severity, title, explanation, cause, since, evidence } = incident;
  const indent = '    ';
  const { verbose, runbookFlags } = options;
  const proof = verbose
    ? evidence.map(evidenceLine)
    : decisiveEvidence(evidence);
  const symptoms = symptomLines(incident, verbose ? Infinity : undefined);
  return [
    ...headline(severity, title, '  ', options),
    ...wrap(explanation, indent, options),
    ...wrap(describeRef(cause), `${indent}Cause: `, options),
    ...(incident.reach
      ? wrap(incident.reach, `${indent}Reach: `, options)
      : []),
    ...wrap(moment(since), `${indent}Since: `, options),
    ...list('Evidence', proof, indent, options),
    ...list('Symptoms', symptoms, indent, options),
    ...wrap(runbookCommand(incident, runbookFlags), `${indent}Runbook: `, {}),
  ];
}

/** The incidents that get only their titles: past the first few, and what alerts nobody beside an alarm. */
function minorOf({ incidents }: ClusterHealth): Incident[] {
  const alarms = incidents.filter(each => each.severity !== 'info');
  return incidents.slice(Math.min(alarms.length || TOLD, TOLD));
}

function render(cluster: ClusterHealth, options: TextOptions): string {
  const { name, status, error, incidents } = cluster;
  const minor = options.verbose ? [] : minorOf(cluster);
  const told = incidents.slice(0, incidents.length - minor.length);
  const titles = minor.map(each => `${each.severity}: ${each.title}`);
  const blocks = [
    [
      ...headline(status, `${name} (${qualifiers(cluster)})`, '', options),
      ...(error ? wrap(error, '  ', options) : []),
      ...(status === 'healthy' && !incidents.length ? ['  No incidents.'] : []),
    ],
    ...told.map(incident => incidentLines(incident, options)),
    list('Also', firstOf(titles, titles.length, 20), '  ', options),
    ...sectionsOf(cluster, options.verbose).map(([heading, items]) =>
      list(heading, items, '  ', options),
    ),
  ];
  return blocks
    .filter(lines => lines.length)
    .map(lines => `${lines.join('\n')}\n`)
    .join('\n');
}

/**
 * A cluster's report for a terminal. No control character from the cluster gets through.
 *
 * @public
 */
export function toText(
  cluster: ClusterHealth,
  options: TextOptions = {},
): string {
  const text = render(cluster, options);
  return text === render(cluster, { ...options, verbose: true })
    ? text
    : `${text}\n  --verbose shows the rest.\n`;
}
