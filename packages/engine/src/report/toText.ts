import type {
  ClusterHealth,
  Incident,
  Severity,
  Status,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { styleText } from 'node:util';
import { describeRef } from '../core/refs';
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
}

const COLOURS = {
  healthy: 'green',
  info: 'cyan',
  warning: 'yellow',
  critical: 'red',
  unknown: 'magenta',
} as const;

/** Never breaks a word, so that names and URLs can be copied. */
function wrap(
  text: string,
  lead: string,
  { width = Infinity }: TextOptions,
): string[] {
  const [first, ...words] = plainLine(text).split(' ');
  const lines = [lead + first];
  for (const word of words) {
    const last = lines.length - 1;
    if (lines[last].length + word.length < width) lines[last] += ` ${word}`;
    else lines.push(' '.repeat(lead.length) + word);
  }
  return lines;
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

/** The command that prints the runbook with this incident's names in it. */
function runbookCommand({ runbook, runbookValues = {} }: Incident): string {
  const values = Object.entries(runbookValues)
    .map(([name, value]) => `${name}=${value}`)
    .filter(word => /^\w+=[\w@%+:,./-]+$/.test(word));
  return ['cluster-health runbook', runbook.id, ...values].join(' ');
}

function incidentLines(incident: Incident, options: TextOptions): string[] {
  const { severity, title, explanation, cause, since, evidence } = incident;
  const indent = '    ';
  return [
    ...headline(severity, title, '  ', options),
    ...wrap(explanation, indent, options),
    ...wrap(describeRef(cause), `${indent}Cause: `, options),
    ...wrap(moment(since), `${indent}Since: `, options),
    ...list('Evidence', firstOf(evidence.map(evidenceLine)), indent, options),
    ...list('Symptoms', symptomLines(incident), indent, options),
    ...wrap(runbookCommand(incident), `${indent}Runbook: `, {}),
  ];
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
  const { name, status, error, incidents } = cluster;
  const blocks = [
    [
      ...headline(status, `${name} (${qualifiers(cluster)})`, '', options),
      ...(error ? wrap(error, '  ', options) : []),
      ...(status === 'healthy' && !incidents.length ? ['  No incidents.'] : []),
    ],
    ...incidents.map(incident => incidentLines(incident, options)),
    ...sectionsOf(cluster).map(([heading, items]) =>
      list(heading, items, '  ', options),
    ),
  ];
  return blocks
    .filter(lines => lines.length)
    .map(lines => `${lines.join('\n')}\n`)
    .join('\n');
}
