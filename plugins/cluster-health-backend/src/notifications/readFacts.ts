import { Knex } from 'knex';
import { ClusterQueries } from '../database/ClusterQueries';
import { inBatches, isPostgres, transact } from '../database/sql';
import { StoredCluster } from '../database/StoredCluster';
import {
  IncidentRow,
  LIGHT_COLUMNS,
  StoredIncident,
  toStoredIncident,
} from '../database/StoredIncident';
import { SilenceIndex } from '../silences/SilenceIndex';
import { SilenceStore } from '../silences/SilenceStore';

/** What the database says at one moment. */
export interface Facts {
  clusters: ReadonlyMap<string, StoredCluster>;
  incidents: ReadonlyMap<string, StoredIncident>;
  /** The ids of resolved incidents that had reopened before. */
  flapping: ReadonlySet<string>;
  silences: SilenceIndex;
}

interface Scope {
  /** These incidents are read however long ago they ended, as are those that they were merged into. */
  ids: readonly string[];
  endedAfter: number;
  silencesAfter: number;
}

async function readIncidents(
  db: Knex,
  { ids, endedAfter }: Scope,
): Promise<Map<string, StoredIncident>> {
  const select = () => db<IncidentRow>('incidents').select(...LIGHT_COLUMNS);
  const incidents = new Map<string, StoredIncident>();
  let rows = await select()
    .whereNull('resolved_at')
    .orWhere('resolved_at', '>', endedAfter);
  let wanted = ids;
  do {
    for (const row of rows) incidents.set(row.id, toStoredIncident(row));
    const missing = [
      ...new Set([...wanted, ...rows.flatMap(row => row.merged_into ?? [])]),
    ].filter(id => !incidents.has(id));
    const older = await inBatches(missing, async batch =>
      select().whereIn('id', batch),
    );
    [rows, wanted] = [older.flat(), []];
  } while (rows.length);
  return incidents;
}

async function readFlapping(db: Knex, ids: string[]): Promise<Set<string>> {
  const reopened: string[][] = await inBatches(ids, async batch =>
    db('incident_changes')
      .whereIn('incident_id', batch)
      .where({ type: 'reopened' })
      .distinct()
      .pluck('incident_id'),
  );
  return new Set(reopened.flat());
}

/** Reads one snapshot, so that a cluster's fresh reading never vouches for an incident that it has just ended. */
export function readFacts(db: Knex, scope: Scope): Promise<Facts> {
  return transact(db, async trx => {
    if (isPostgres(db))
      await trx.raw('set transaction isolation level repeatable read');
    const clusters = await new ClusterQueries(trx).list();
    const incidents = await readIncidents(trx, scope);
    const resolved = [...incidents.values()].filter(
      each => each.resolvedAt !== undefined,
    );
    const silences = await new SilenceStore(trx).endingAfter(
      resolved.reduce(
        (time, each) => Math.min(time, each.openedAt),
        scope.silencesAfter,
      ),
    );
    const resolvedIds = resolved.map(each => each.id);
    return {
      clusters: new Map(clusters.map(each => [each.name, each])),
      incidents,
      flapping: await readFlapping(trx, resolvedIds),
      silences: new SilenceIndex(silences),
    };
  });
}
