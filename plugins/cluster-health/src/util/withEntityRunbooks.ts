import type {
  EntityHealth,
  IncidentSummary,
} from '@cluster-health/backstage-plugin-cluster-health-common';

/** Gives incidents the runbook links that they have on an entity's own page. */
export function withEntityRunbooks(
  incidents: IncidentSummary[],
  entity?: EntityHealth,
): IncidentSummary[] {
  const links = new Map(
    entity?.incidents.map(({ incident }) => [incident.id, incident.runbook]),
  );
  return incidents.map(incident => ({
    ...incident,
    runbook: links.get(incident.id) ?? incident.runbook,
  }));
}
