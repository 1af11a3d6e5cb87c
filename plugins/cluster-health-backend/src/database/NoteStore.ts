import { Note } from '@cluster-health/backstage-plugin-cluster-health-common';
import { Knex } from 'knex';
import { isoTime } from '../util/time';
import { storable, TimeColumn } from './sql';
import { StoredIncident } from './StoredIncident';

/** What people wrote on incidents: notes, and the comments of acknowledgements. */
export class NoteStore {
  constructor(private readonly db: Knex) {}

  async add(
    { id, severity, title }: StoredIncident,
    { at, by, comment }: Note,
  ): Promise<void> {
    await this.db('incident_changes').insert({
      incident_id: id,
      at: Date.parse(at),
      type: 'noted',
      severity,
      title: storable(title),
      action: JSON.stringify({ by, comment }),
    });
  }

  /** By incident id, oldest first. */
  async of(ids: string[]): Promise<Map<string, Note[]>> {
    const rows: { incident_id: string; at: TimeColumn; action: string }[] =
      await this.db('incident_changes')
        .select('incident_id', 'at', 'action')
        .whereIn('incident_id', ids)
        .whereNotNull('action')
        .orderBy('id');
    const notes = new Map<string, Note[]>(ids.map(id => [id, []]));
    for (const row of rows) {
      const { by, comment } = JSON.parse(row.action);
      if (comment)
        notes
          .get(row.incident_id)
          ?.push({ at: isoTime(Number(row.at)), by, comment });
    }
    return notes;
  }
}
