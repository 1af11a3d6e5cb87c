import type { JsonObject } from '@backstage/types';
import { Postgres } from '../../postgres/startPostgres';

/** Config that puts a portal's databases on `postgres`. */
export function onPostgres({ connection }: Postgres): JsonObject {
  return { backend: { database: { client: 'pg', connection } } };
}
