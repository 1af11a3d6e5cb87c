import { Knex } from 'knex';
import { Socket } from 'node:net';

interface PostgresClient {
  connection?: { stream?: Socket };
}

/**
 * Closes a PostgreSQL connection that is in use and hears nothing for `limitMs`. After a
 * failover the old server may vanish without a word, and its queries would wait for ever.
 */
export function dropSilentConnections(db: Knex, limitMs: number): void {
  function drop(this: Socket): void {
    this.destroy(
      new Error(`The database did not answer within ${limitMs / 1000} s`),
    );
  }
  const { pool } = db.client;
  pool?.on('acquireSuccess', (_: number, { connection }: PostgresClient) => {
    connection?.stream?.setTimeout(limitMs, drop);
  });
  pool?.on('release', ({ connection }: PostgresClient) => {
    connection?.stream?.setTimeout(0, drop);
  });
}
