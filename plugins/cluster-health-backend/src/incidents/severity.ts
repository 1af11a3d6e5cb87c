import { Severity } from '@cluster-health/backstage-plugin-cluster-health-common';
import { StoredIncident } from '../database/StoredIncident';

/** The mildest first. */
export const SEVERITIES = ['info', 'warning', 'critical'] as const;

export function isAtLeast(severity: Severity, least: Severity): boolean {
  return SEVERITIES.indexOf(severity) >= SEVERITIES.indexOf(least);
}

/** Sorts the worst to the front. */
export function bySeverity(
  a: { severity: Severity },
  b: { severity: Severity },
): number {
  return SEVERITIES.indexOf(b.severity) - SEVERITIES.indexOf(a.severity);
}

/** Incidents of one severity keep the order of their verdict. */
export function worstFirst(a: StoredIncident, b: StoredIncident): number {
  return bySeverity(a, b) || a.position - b.position;
}
