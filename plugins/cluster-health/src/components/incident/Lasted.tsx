import type { IncidentSummary } from '@cluster-health/backstage-plugin-cluster-health-common';
import { useNow } from '../../hooks/useNow';
import { useTimeFormat } from '../../hooks/useTimeFormat';

/** How long an incident lasted, or has lasted so far. */
export function Lasted({
  incident: { since, resolvedAt },
}: {
  incident: IncidentSummary;
}): JSX.Element {
  const now = useNow();
  const end = resolvedAt ? Date.parse(resolvedAt) : now;
  return <>{useTimeFormat().duration(Math.max(0, end - Date.parse(since)))}</>;
}
