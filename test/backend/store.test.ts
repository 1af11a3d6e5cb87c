/* eslint-disable @backstage/no-forbidden-package-imports */
import { describeStore } from '@cluster-health/backstage-plugin-cluster-health-backend/src/__testUtils__/describeStore';
import { dropSilentConnections } from '@cluster-health/backstage-plugin-cluster-health-backend/src/database/dropSilentConnections';
import knex from 'knex';
import { TcpRelay, waitFor } from '../lab';
import { startPostgres } from '../postgres/startPostgres';

let postgres;

beforeAll(async () => {
  postgres = await startPostgres();
});
afterAll(() => postgres.stop());

describeStore('PostgreSQL', async () => {
  const db = knex({ client: 'pg', connection: postgres.connection });
  await db.raw('drop schema public cascade; create schema public');
  return db;
});

it('gives up on a connection whose packets are dropped, and goes on with a new one', async () => {
  const network = await TcpRelay.start(postgres.connection.port);
  const db = knex({
    client: 'pg',
    connection: { ...postgres.connection, port: network.port },
    pool: { min: 0, max: 1 },
  });
  dropSilentConnections(db, 1000);
  try {
    await waitFor(() => db.raw('select 1'));
    network.dropping = true;
    await expect(db.raw('select 1')).rejects.toThrow('did not answer');
    network.dropping = false;
    await waitFor(() => db.raw('select 1'));
  } finally {
    await db.destroy();
    await network.stop();
  }
});
