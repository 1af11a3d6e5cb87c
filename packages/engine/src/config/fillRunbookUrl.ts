import type { Incident } from '@cluster-health/backstage-plugin-cluster-health-common';

/** @public */
export type LinkedIncident = Pick<
  Incident,
  'id' | 'check' | 'severity' | 'cause'
> & { cluster: string };

const PLACEHOLDER = /\{\{\s*([^{}]*?)\s*\}\}/g;

const VALUES = new Map<string, (incident: LinkedIncident) => string>([
  ['cluster', ({ cluster }) => cluster],
  ['check', ({ check }) => check],
  ['incident', ({ id }) => id],
  ['severity', ({ severity }) => severity],
  ['kind', ({ cause }) => cause.kind],
  ['namespace', ({ cause }) => cause.namespace ?? ''],
  ['name', ({ cause }) => cause.name],
]);

export const URL_PLACEHOLDERS = [...VALUES.keys()];

export function placeholdersIn(template: string): string[] {
  return [...template.matchAll(PLACEHOLDER)].map(([, name]) => name);
}

/**
 * Fills a team's URL template. Values are URL-encoded, so each stays one part of the link.
 *
 * @public
 */
export function fillRunbookUrl(
  template: string,
  incident: LinkedIncident,
): string {
  return template.replace(PLACEHOLDER, (_, name: string) =>
    encodeURIComponent((VALUES.get(name)?.(incident) ?? '').toWellFormed()),
  );
}
