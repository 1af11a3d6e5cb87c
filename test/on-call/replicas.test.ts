/* eslint-disable @backstage/no-forbidden-package-imports */
import { NotifyingFleet } from '@cluster-health/backstage-plugin-cluster-health-backend/src/__testUtils__/NotifyingFleet';
import { diagnosis } from '@cluster-health/backstage-plugin-cluster-health-backend/src/__testUtils__/verdicts';
import knex from 'knex';
import { startPostgres } from '../postgres/startPostgres';

describe('notifying replicas on PostgreSQL', () => {
  let postgres;
  let fleet;
  let replicas;
  const allRounds = () => Promise.all(replicas.map(round => round()));
  const expireLease = () =>
    fleet.db('notification_channels').update({ held_until: 0 });

  beforeAll(async () => {
    postgres = await startPostgres();
    fleet = await NotifyingFleet.create(
      { a: 'sre' },
      {},
      knex({ client: 'pg', connection: postgres.connection }),
    );
    replicas = [fleet.replica(), fleet.replica(), fleet.replica()];
  });
  afterAll(async () => {
    await fleet?.db.destroy();
    await postgres?.stop();
  });

  it('send each message once, also when the lease changes hands', async () => {
    await fleet.report('a', [diagnosis('x'), diagnosis('y')]);
    await allRounds();
    expect(fleet.sent).toHaveLength(2);
    for (const round of replicas) {
      await expireLease();
      await round();
    }
    await fleet.report('a', []);
    await allRounds();
    expect(fleet.sent.map(each => each.severity)).toEqual([
      'critical',
      'critical',
      'normal',
      'normal',
    ]);
  });

  it('stop one that froze while sending, whose message the next one replaces', async () => {
    fleet.sent.length = 0;
    await fleet.report('a', [diagnosis('v'), diagnosis('w')]);
    fleet.receiver = async () => {
      fleet.receiver = async () => {};
      await expireLease();
      await replicas[1]();
    };
    await expireLease();
    await expect(replicas[0]()).rejects.toThrow(
      'Another replica has taken over',
    );
    await allRounds();
    expect(fleet.sent).toHaveLength(3);
    expect(new Set(fleet.sent.map(each => each.scope)).size).toBe(2);
  });
});
