import type { Incident } from '@cluster-health/backstage-plugin-cluster-health-common';

/** The command that prints the runbook with this incident's names in it. */
export function runbookCommand(
  { runbook, runbookValues = {} }: Incident,
  flags: readonly string[] = [],
): string {
  const values = Object.entries(runbookValues)
    .map(([name, value]) => `${name}=${value}`)
    .filter(word => /^\w+=[\w@%+:,./-]+$/.test(word));
  return ['cluster-health runbook', runbook.id, ...values, ...flags].join(' ');
}
