import {
  Incident,
  IncidentSummary,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { DetailedIncident, StoredIncident } from '../database/StoredIncident';
import { Links } from '../runbooks/Links';
import { IncidentMarks, markIncidents } from '../silences/markIncidents';
import { isoTime } from '../util/time';
import { Sources } from './Sources';

/** Turns stored incidents into the API's. */
export class IncidentPresenter {
  /** Looks up the marks of all `incidents` at once. */
  static async for(
    incidents: readonly StoredIncident[],
    { db, links }: Sources,
    now: number,
  ): Promise<IncidentPresenter> {
    return new IncidentPresenter(
      links,
      await markIncidents(db, incidents, now),
    );
  }

  private constructor(
    private readonly links: Links,
    private readonly marks: ReadonlyMap<string, IncidentMarks>,
  ) {}

  summary(incident: StoredIncident): IncidentSummary {
    const { id, check, severity, title, resolvedAt, mergedInto } = incident;
    return {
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
      ...this.marks.get(id),
    };
  }

  inDetail(incident: DetailedIncident, { logs }: { logs: boolean }): Incident {
    const { details, cause } = incident;
    const evidence = details.evidence.filter(each => logs || !each.log);
    return { ...this.summary(incident), cause, ...details, evidence };
  }
}
