import { IncidentSummary } from '@cluster-health/backstage-plugin-cluster-health-common';
import { Knex } from 'knex';
import { StoredIncident } from '../database/StoredIncident';
import { AcknowledgementStore, holdsAt } from './AcknowledgementStore';
import { SilenceIndex } from './SilenceIndex';
import { SilenceStore } from './SilenceStore';
import { toMark } from './StoredSilence';

export type IncidentMarks = Pick<IncidentSummary, 'acknowledged' | 'silenced'>;

/** Who has acknowledged or silenced each incident. A past one keeps the marks that it ended with. */
export async function markIncidents(
  db: Knex,
  incidents: readonly StoredIncident[],
  now: number,
): Promise<Map<string, IncidentMarks>> {
  if (!incidents.length) return new Map();
  const earliest = incidents.reduce(
    (time, each) => Math.min(time, each.resolvedAt ?? now),
    now,
  );
  const silences = new SilenceIndex(
    await new SilenceStore(db).endingAfter(earliest),
  );
  const acknowledgements = await new AcknowledgementStore(db).of(
    incidents.map(each => each.id),
  );

  return new Map(
    incidents.map(incident => {
      const time = incident.resolvedAt ?? now;
      const marks: IncidentMarks = {};
      const acknowledged = acknowledgements.get(incident.id);
      if (acknowledged && holdsAt(acknowledged, time))
        marks.acknowledged = acknowledged;
      const silence = silences.covering(incident, time);
      if (silence) marks.silenced = toMark(silence);
      return [incident.id, marks];
    }),
  );
}
