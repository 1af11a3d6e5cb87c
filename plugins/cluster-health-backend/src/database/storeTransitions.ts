import { Knex } from 'knex';
import { Hooks } from '../Hooks';
import { Transition } from '../incidents/reconcileIncidents';
import { digest } from '../util/digest';
import { storable } from './sql';
import { StoredCluster } from './StoredCluster';
import { toIncidentRow } from './StoredIncident';

/** Writes the incidents that differ, with their history, and tells the listeners. */
export async function storeTransitions(
  trx: Knex.Transaction,
  transitions: readonly Transition[],
  { cluster, at, hooks }: { cluster: StoredCluster; at: number; hooks: Hooks },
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
    const title = storable(incident.title);
    await trx('incident_changes').insert({
      incident_id: id,
      at,
      type,
      severity,
      title,
    });
    for (const listener of hooks.incidentListeners) {
      await listener(trx, { type, at, cluster, incident, previous });
    }
  }
}
