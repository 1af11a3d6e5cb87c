import { Knex } from 'knex';

/** Deletes what ended before `time`. An open incident stays, however old. */
export async function deleteHistory(db: Knex, time: number): Promise<void> {
  await db('incidents').where('resolved_at', '<', time).delete();
  await db('activity').where('at', '<', time).delete();
  await db('platform_changes').where('at', '<', time).delete();
  await db('status_spans').where('to_at', '<', time).delete();
  await db('outages').where('to_at', '<', time).delete();
  await db('silences').where('until_at', '<', time).delete();
  await db('clusters').where('removed_at', '<', time).delete();
}
