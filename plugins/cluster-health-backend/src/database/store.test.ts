import knex from 'knex';
import { createSqlite } from '../__testUtils__/createSqlite';
import { describeStore } from '../__testUtils__/describeStore';
import { connect } from './connect';

// test/backend/store.test.ts runs the same on PostgreSQL.
describeStore('SQLite', createSqlite);

it('says that MySQL is not supported', async () => {
  const db = knex({ client: 'mysql2' });
  await expect(connect({ getClient: async () => db })).rejects.toThrow(
    'needs PostgreSQL or SQLite',
  );
});
