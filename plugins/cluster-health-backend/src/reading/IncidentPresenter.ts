import {
  ClusterStatus,
  Incident,
  IncidentSummary,
  Muting,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { DetailedIncident, StoredIncident } from '../database/StoredIncident';
import { Links } from '../runbooks/Links';
import {
  AcknowledgementStore,
  holdsAt,
} from '../silences/AcknowledgementStore';
import { Silenceable, SilenceIndex } from '../silences/SilenceIndex';
import { SilenceStore } from '../silences/SilenceStore';
import { toMark } from '../silences/StoredSilence';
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
    const earliest = incidents.reduce(
      (time, each) => Math.min(time, each.resolvedAt ?? now),
      now,
    );
    return new IncidentPresenter(
      links,
      new SilenceIndex(await new SilenceStore(db).endingAfter(earliest)),
      await new AcknowledgementStore(db).of(incidents.map(each => each.id)),
      now,
    );
  }

  private constructor(
    private readonly links: Links,
    private readonly silences: SilenceIndex,
    private readonly acknowledgements: ReadonlyMap<string, Muting>,
    private readonly now: number,
  ) {}

  /** A past incident keeps the marks that it ended with. */
  summary(incident: StoredIncident): IncidentSummary {
    const { id, check, severity, title, resolvedAt, mergedInto } = incident;
    const time = resolvedAt ?? this.now;
    const acknowledged = this.acknowledgements.get(id);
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
      ...(acknowledged && holdsAt(acknowledged, time) && { acknowledged }),
      ...this.silenceOf(incident, time),
    };
  }

  inDetail(incident: DetailedIncident, { logs }: { logs: boolean }): Incident {
    const { details, cause } = incident;
    const evidence = details.evidence.filter(each => logs || !each.log);
    return { ...this.summary(incident), cause, ...details, evidence };
  }

  silenceOf(subject: Silenceable, at: number): Pick<ClusterStatus, 'silenced'> {
    const silence = this.silences.covering(subject, at);
    return silence ? { silenced: toMark(silence) } : {};
  }
}
