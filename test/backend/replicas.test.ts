import knex from 'knex';
import { setTimeout as sleep } from 'node:timers/promises';
import { expireLeaderLease, failCsv, Lab, TcpRelay, waitFor } from '../lab';
import { startPostgres } from '../postgres/startPostgres';
import { ApiPortal } from './ApiPortal';

const NAMES = ['a', 'b', 'c', 'd'];
const PASSING_FAULTS = 8;
/** A quiet cluster's Events are proved current only every 68 s, and a heartbeat then stores that. */
const PROVED_WITHIN_MS = 90_000;

describe('two replicas on PostgreSQL', () => {
  let lab;
  let postgres;
  let network;
  let db;
  let first;
  let second;
  let csv;
  let opened;

  const shares = async () =>
    (
      await db('clusters').whereNotNull('replica').groupBy('replica').count()
    ).map(row => Number(row.count));
  const incidentsOf = clusters =>
    clusters.map(each => each.incidents.map(({ id }) => id).sort());
  const expectEach = (replica, expected) =>
    waitFor(async () => {
      const clusters = await replica.clusters();
      expect(clusters).toMatchObject(
        NAMES.map(name => ({ name, stale: false, ...expected })),
      );
      return clusters;
    });
  async function withoutDatabase(work) {
    const refusing = setInterval(() => network.cut(), 1);
    network.dropping = true;
    try {
      await work();
    } finally {
      network.dropping = false;
      clearInterval(refusing);
      network.cut();
    }
  }
  async function expectNoneResolved() {
    const changes = await db('incident_changes')
      .whereIn('incident_id', opened.flat())
      .pluck('type');
    expect(changes).toEqual(NAMES.map(() => 'opened'));
  }

  beforeAll(async () => {
    [lab, postgres] = await Promise.all([
      Lab.start({ apis: ['olm'] }),
      startPostgres(),
    ]);
    network = await TcpRelay.start(postgres.connection.port);
    const { server: url, caData } = lab.connection();
    const clusters = NAMES.map(name => ({
      name,
      url,
      caData,
      serviceAccountToken: lab.tokens.reader,
    }));
    const options = {
      database: {
        client: 'pg',
        connection: { ...postgres.connection, port: network.port },
      },
      config: {
        clusterHealth: {
          clusters,
          checks: { 'csv-failed': { graceSeconds: 0 } },
        },
      },
    };
    csv = await failCsv(lab);
    first = await ApiPortal.start(options);
    opened = incidentsOf(
      await expectEach(first, { incidents: [{ cause: { name: csv.name } }] }),
    );
    second = await ApiPortal.start(options);
    db = knex({
      client: 'pg',
      connection: {
        ...postgres.connection,
        database: 'backstage_plugin_cluster-health',
      },
    });
  }, 400_000);

  afterAll(async () => {
    await Promise.all([
      first?.portal.stop(),
      second?.portal.stop(),
      db?.destroy(),
    ]);
    await Promise.all([network?.stop(), postgres?.stop(), lab?.stop()]);
  });

  it('share the clusters, and each answers for all', async () => {
    await waitFor(async () => expect(await shares()).toEqual([2, 2]));
    expect(incidentsOf(await second.clusters())).toEqual(opened);
  });

  it('while the database is away, give no verdict and queue no writes; then catch up, and resolve nothing', async () => {
    let lease;
    await withoutDatabase(async () => {
      lease = await expireLeaderLease(lab);
      for (const replica of [first, second]) {
        await expect(replica.clusters()).rejects.toThrow(/: 500 /);
        await waitFor(() =>
          expect(replica.portal.server.log).toContain(
            'Could not store cluster',
          ),
        );
      }
      for (let index = 0; index < PASSING_FAULTS; index++) {
        const name = `passing-${index}`;
        const fault = await failCsv(lab, { namespace: name, name });
        // Long enough to be a reading of its own.
        await sleep(400);
        await fault.repair();
      }
    });
    await expectEach(first, { incidents: [{}, {}] });
    await lease.repair();
    expect(incidentsOf(await expectEach(second, { incidents: [{}] }))).toEqual(
      opened,
    );
    await expectNoneResolved();
    // A queue would have stored them all. The last may still have been the latest reading.
    const stored = await db('incidents')
      .whereLike('headline', '%passing-%')
      .pluck('cluster');
    expect(stored.length).toBeLessThanOrEqual(2 * NAMES.length);
  });

  it('go on when one is killed: the other takes its clusters, and their incidents', async () => {
    await first.portal.server.kill();
    const killedAt = Date.now();
    await waitFor(async () => expect(await shares()).toEqual([4]));
    await waitFor(async () => {
      for (const { observedAt } of await second.clusters()) {
        expect(Date.parse(observedAt)).toBeGreaterThan(killedAt);
      }
    }, PROVED_WITHIN_MS);
    expect(incidentsOf(await second.clusters())).toEqual(opened);
    await expectNoneResolved();

    await csv.repair();
    await expectEach(second, { status: 'healthy' });
  }, 240_000);

  it('do not vouch for a healthy verdict when the cluster broke while the database was away', async () => {
    let brokenAt;
    await withoutDatabase(async () => {
      await expect(second.clusters()).rejects.toThrow(/: 500 /);
      await failCsv(lab);
      brokenAt = Date.now();
      // So that a heartbeat is due as well as a write.
      await sleep(3000);
    });

    const answers = [];
    await waitFor(async () => {
      const clusters = await second.clusters();
      answers.push(...clusters);
      expect(clusters.map(each => each.status)).not.toContain('healthy');
    });
    expect(
      answers.filter(
        each =>
          each.status === 'healthy' && Date.parse(each.observedAt) > brokenAt,
      ),
    ).toEqual([]);
  });
});
