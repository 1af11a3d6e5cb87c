import { Muting } from '@cluster-health/backstage-plugin-cluster-health-common';
import { Knex } from 'knex';
import { inBatches, storable, transact } from '../database/sql';
import { StoredIncident } from '../database/StoredIncident';

interface AcknowledgementRow {
  incident_id: string;
  body: string;
}

export class AcknowledgementStore {
  constructor(private readonly db: Knex) {}

  /** Replaces an earlier one, and enters it in the incident's history. */
  put(
    { id, severity, title }: StoredIncident,
    acknowledgement: Muting,
  ): Promise<void> {
    return transact(this.db, async trx => {
      await trx<AcknowledgementRow>('acknowledgements')
        .insert({ incident_id: id, body: JSON.stringify(acknowledgement) })
        .onConflict('incident_id')
        .merge();
      await trx('incident_changes').insert({
        incident_id: id,
        at: Date.parse(acknowledgement.at),
        type: 'acknowledged',
        severity,
        title: storable(title),
      });
    });
  }

  async delete(incidentId: string): Promise<void> {
    await this.db('acknowledgements')
      .where({ incident_id: incidentId })
      .delete();
  }

  /** By incident id, expired ones included. */
  async of(incidentIds: readonly string[]): Promise<Map<string, Muting>> {
    const found = new Map<string, Muting>();
    await inBatches(incidentIds, async batch => {
      const rows = await this.db<AcknowledgementRow>(
        'acknowledgements',
      ).whereIn('incident_id', batch);
      for (const row of rows) found.set(row.incident_id, JSON.parse(row.body));
    });
    return found;
  }
}
