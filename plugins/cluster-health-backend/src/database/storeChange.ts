import { IncidentChange } from '@cluster-health/backstage-plugin-cluster-health-common';
import { Knex } from 'knex';
import { storable } from './sql';
import { StoredIncident } from './StoredIncident';

export interface Change {
  type: IncidentChange['type'] | 'noted';
  /** Present where a person made the change. */
  action?: Pick<IncidentChange, 'by' | 'comment' | 'until' | 'holder'>;
}

/** Adds an entry to an incident's history. */
export async function storeChange(
  db: Knex,
  { id, severity, title }: StoredIncident,
  { type, action }: Change,
  at: number,
): Promise<void> {
  await db('incident_changes').insert({
    incident_id: id,
    at,
    type,
    severity,
    title: storable(title),
    action: action ? JSON.stringify(action) : null,
  });
}
