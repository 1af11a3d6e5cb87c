/* eslint-disable @backstage/no-forbidden-package-imports */
import { startPlugin } from '@cluster-health/backstage-plugin-cluster-health-backend/src/__testUtils__/startPlugin';
import knex from 'knex';
import { startPostgres } from '../postgres/startPostgres';

const SIZE = 10_000;

function requestsWith(denied) {
  const rows = Array.from({ length: SIZE }, (_, index) => ({
    name: `csr-${index}`,
    names: [],
    state: index === denied ? 'Denied' : 'Issued',
  }));
  return { tables: { certificateRequests: { rows, total: SIZE } } };
}

describe('a replica that does not watch a cluster', () => {
  const replicas = [];
  let postgres;

  async function startReplica() {
    const db = knex({ client: 'pg', connection: postgres.connection });
    replicas.push(await startPlugin({ clusters: ['a'], db }));
    return replicas.at(-1);
  }

  beforeAll(async () => {
    postgres = await startPostgres();
  });
  afterAll(async () => {
    for (const replica of replicas) {
      await replica.stop();
      await replica.db.destroy();
    }
    await postgres.stop();
  });

  it('searches, sorts and pages all its objects, as they change', async () => {
    const watcher = await startReplica();
    await watcher.report('a', [], requestsWith(5000));
    const other = await startReplica();
    const found = async query =>
      (
        await other.read(`/clusters/a/objects?${query}`)
      ).certificateRequests.rows.map(row => row.name);

    expect(await found('limit=1')).toEqual(['csr-5000']);
    expect(await found('search=csr-8765')).toEqual(['csr-8765']);
    expect(await found('sort=name&order=desc&offset=9998')).toEqual([
      'csr-1',
      'csr-0',
    ]);
    await watcher.report('a', [], requestsWith(7));
    expect(await found('search=denied')).toEqual(['csr-7']);
    expect(other.watches).toEqual([]);
  });
});
