import { Knex } from 'knex';
import { isPostgres } from './sql';

/** The time for leases: the database's, since replicas' clocks may differ. */
export function databaseTime(db: Knex, offsetMs = 0): Knex.Raw | number {
  return isPostgres(db)
    ? db.raw('(extract(epoch from now()) * 1000)::bigint + ?', [offsetMs])
    : Date.now() + offsetMs;
}
