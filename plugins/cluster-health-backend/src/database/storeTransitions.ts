import { Knex } from 'knex';
import { digest } from '../util/digest';
import { Transition } from './reconcileIncidents';
import { storable } from './sql';
import { toIncidentRow } from './StoredIncident';

/** Writes the incidents that differ, with their history. */
export async function storeTransitions(
  trx: Knex.Transaction,
  transitions: readonly Transition[],
  at: number,
): Promise<void> {
  for (const { incident, previous, type } of transitions) {
    const row = toIncidentRow(incident);
    if (!previous) {
      await trx('incidents').insert(row);
    } else if (digest(row) !== digest(toIncidentRow(previous))) {
      const { id, ...columns } = row;
      await trx('incidents').where({ id }).update(columns);
    }
    if (!type) continue;
    const { id, severity } = incident;
    // Whoever was on the last outage has not seen this one.
    if (type === 'reopened')
      await trx('acknowledgements').where({ incident_id: id }).delete();
    const title = storable(incident.title);
    await trx('incident_changes').insert({
      incident_id: id,
      at,
      type,
      severity,
      title,
    });
  }
}
