import {
  Incident,
  IncidentSummary,
  Severity,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { DetailedIncident, StoredIncident } from '../database/StoredIncident';
import { Hooks, IncidentMarks } from '../Hooks';
import { Links } from '../runbooks/Links';
import { isoTime } from '../util/time';

export const SEVERITY_RANK: Record<Severity, number> = {
  critical: 0,
  warning: 1,
  info: 2,
};

export function worstFirst(a: StoredIncident, b: StoredIncident): number {
  return (
    SEVERITY_RANK[a.severity] - SEVERITY_RANK[b.severity] ||
    a.position - b.position
  );
}

/** Turns stored incidents into the API's. */
export class IncidentPresenter {
  /** Looks up the marks of all `incidents` at once. */
  static async for(
    incidents: readonly StoredIncident[],
    { hooks, links }: { hooks: Hooks; links: Links },
    now: number,
  ): Promise<IncidentPresenter> {
    const marks = await Promise.all(
      hooks.incidentMarkers.map(marker => marker(incidents, now)),
    );
    return new IncidentPresenter(links, marks);
  }

  private constructor(
    private readonly links: Links,
    private readonly marks: ReadonlyMap<string, IncidentMarks>[],
  ) {}

  summary(incident: StoredIncident): IncidentSummary {
    const { id, check, severity, title, resolvedAt, mergedInto } = incident;
    const summary: IncidentSummary = {
      id,
      check,
      severity,
      title,
      since: isoTime(incident.since),
      runbook: this.links.runbook(incident),
      ...(resolvedAt !== undefined && {
        resolvedAt: isoTime(resolvedAt),
        mergedInto,
      }),
    };
    return Object.assign(summary, ...this.marks.map(each => each.get(id)));
  }

  inDetail(incident: DetailedIncident, { logs }: { logs: boolean }): Incident {
    const { details, cause } = incident;
    const evidence = details.evidence.filter(each => logs || !each.log);
    return { ...this.summary(incident), cause, ...details, evidence };
  }
}
