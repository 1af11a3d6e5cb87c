import { Knex } from 'knex';
import { digest } from '../util/digest';
import { Transition } from './reconcileIncidents';
import { storeChange } from './storeChange';
import { toIncidentRow } from './StoredIncident';

/** Writes the incidents that differ, with their history. */
export async function storeTransitions(
  trx: Knex.Transaction,
  transitions: readonly Transition[],
  at: number,
): Promise<void> {
  for (const { incident, previous, type } of transitions) {
    const row = toIncidentRow(incident);
    const { id, ...columns } = row;
    if (!previous) {
      await trx('incidents').insert(row);
    } else if (digest(row) !== digest(toIncidentRow(previous))) {
      await trx('incidents').where({ id }).update(columns);
    }
    // Whoever was on the last outage has not seen this one.
    if (type === 'reopened')
      await trx('acknowledgements').where({ incident_id: id }).delete();
    if (type) await storeChange(trx, incident, { type }, at);
  }
}
