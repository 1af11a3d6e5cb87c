import type { Severity } from '@cluster-health/backstage-plugin-cluster-health-common';

const RANK: Record<Severity, number> = { critical: 0, warning: 1, info: 2 };

/** Sorts the worst first. */
export function bySeverity(
  a: { severity: Severity },
  b: { severity: Severity },
): number {
  return RANK[a.severity] - RANK[b.severity];
}

export function worstSeverity(
  items: readonly { severity: Severity }[],
): Severity {
  return items.toSorted(bySeverity)[0]?.severity ?? 'info';
}
