import {
  DatabaseService,
  resolvePackagePath,
} from '@backstage/backend-plugin-api';
import { Knex } from 'knex';
import { PACKAGE_NAME } from '../util/packageName';
import { dropSilentConnections } from './dropSilentConnections';
import { isPostgres } from './sql';

const SILENCE_LIMIT_MS = 30_000;

/** The plugin's database, with its schema up to date. */
export async function connect(database: DatabaseService): Promise<Knex> {
  const db = await database.getClient();
  if (!isPostgres(db) && db.client.dialect !== 'sqlite3') {
    throw new Error(
      `Cluster Health needs PostgreSQL or SQLite, not ${db.client.dialect}. Give it a database of its own under 'backend.database.plugin.cluster-health'.`,
    );
  }
  if (!database.migrations?.skip) {
    await db.migrate.latest({
      directory: resolvePackagePath(PACKAGE_NAME, 'migrations'),
    });
  }
  dropSilentConnections(db, SILENCE_LIMIT_MS);
  return db;
}
