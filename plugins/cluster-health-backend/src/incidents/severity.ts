import { Severity } from '@cluster-health/backstage-plugin-cluster-health-common';
import { StoredIncident } from '../database/StoredIncident';

const RANK: Record<Severity, number> = { critical: 0, warning: 1, info: 2 };

export function isAtLeast(severity: Severity, least: Severity): boolean {
  return RANK[severity] <= RANK[least];
}

/** Sorts the worst to the front. */
export function bySeverity(
  a: { severity: Severity },
  b: { severity: Severity },
): number {
  return RANK[a.severity] - RANK[b.severity];
}

/** Incidents of one severity keep the order of their verdict. */
export function worstFirst(a: StoredIncident, b: StoredIncident): number {
  return bySeverity(a, b) || a.position - b.position;
}
