/* eslint-disable @backstage/no-forbidden-package-imports */
import { describeUpgrade } from '@cluster-health/backstage-plugin-cluster-health-backend/src/__testUtils__/describeUpgrade';
import knex from 'knex';
import { startPostgres } from '../postgres/startPostgres';

let postgres;

beforeAll(async () => {
  postgres = await startPostgres();
});
afterAll(() => postgres.stop());

describeUpgrade('PostgreSQL', () =>
  knex({ client: 'pg', connection: postgres.connection }),
);
