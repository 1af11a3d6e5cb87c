import { Knex } from 'knex';
import { isPostgres } from './sql';

/** Whether all that is stored ends with the process. */
export async function isInMemory(db: Knex): Promise<boolean> {
  if (isPostgres(db)) return false;
  const [main]: { file: string }[] = await db.raw('pragma database_list');
  return !main.file;
}
