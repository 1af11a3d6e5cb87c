import type {
  ClusterHealth,
  Incident,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { describeRef } from '../core/refs';
import { runbookCommand } from './runbookCommand';
import { TextOptions } from './toText';
import {
  evidenceLine,
  moment,
  plainLine,
  qualifiers,
  sectionsOf,
  symptomLines,
} from './wording';

/** Words that a ticket system would turn into a link, a mention or an emoji, escaped or not. */
const SELF_LINKING = /:\/\/|www\.|@|#\d|:[a-z_+-]+:/i;

function code(word: string): string {
  return `\`${word.replaceAll('`', "'")}\``;
}

/** Text from a cluster, as Markdown that shows exactly that text and does nothing. */
function literal(text: string): string {
  return plainLine(text)
    .split(' ')
    .map(word =>
      SELF_LINKING.test(word)
        ? code(word)
        : word.replace(/[\\`*_[\]<>&|~#$]/g, '\\$&'),
    )
    .join(' ')
    .replace(/^[-+=]/, '\\$&')
    .replace(/^(\d+)([.)])(?= |$)/, '$1\\$2');
}

function section(heading: string, lines: readonly string[]): string[] {
  if (!lines.length) return [];
  return [heading, lines.map(line => `- ${literal(line)}`).join('\n')];
}

function runbookLine(incident: Incident, flags?: readonly string[]): string {
  const { id, url } = incident.runbook;
  if (!/^https?:\/\//.test(url))
    return code(plainLine(runbookCommand(incident, flags)));
  return `[${literal(id)}](<${url.replace(/[<>\\\s]/g, encodeURIComponent)}>)`;
}

function incidentBlocks(
  incident: Incident,
  flags?: readonly string[],
): string[] {
  const { severity, title, explanation, cause, since, evidence } = incident;
  return [
    `## ${severity.toUpperCase()}: ${literal(title)}`,
    literal(explanation),
    [
      `- **Cause:** ${literal(describeRef(cause))}`,
      ...(incident.reach ? [`- **Reach:** ${literal(incident.reach)}`] : []),
      `- **Since:** ${literal(moment(since))}`,
      `- **Runbook:** ${runbookLine(incident, flags)}`,
    ].join('\n'),
    ...section('### Evidence', evidence.map(evidenceLine)),
    ...section('### Symptoms', symptomLines(incident, 10)),
  ];
}

/**
 * A cluster's report as Markdown, for a ticket. Nothing from the cluster acts as markup.
 *
 * @public
 */
export function toMarkdown(
  cluster: ClusterHealth,
  options: Pick<TextOptions, 'runbookFlags'> = {},
): string {
  const { name, status, error, incidents } = cluster;
  const blocks = [
    `# ${literal(name)}: ${status}`,
    `_${literal(qualifiers(cluster))}_`,
    ...(error ? [literal(error)] : []),
    ...(status === 'healthy' && !incidents.length ? ['No incidents.'] : []),
    ...incidents.flatMap(each => incidentBlocks(each, options.runbookFlags)),
    ...sectionsOf(cluster).flatMap(([heading, lines]) =>
      section(`## ${heading}`, lines),
    ),
  ];
  return `${blocks.join('\n\n')}\n`;
}
