/* eslint-disable @backstage/no-forbidden-package-imports */
import { NotifyingFleet } from '@cluster-health/backstage-plugin-cluster-health-backend/src/__testUtils__/NotifyingFleet';
import { diagnosis } from '@cluster-health/backstage-plugin-cluster-health-backend/src/__testUtils__/verdicts';
import { AcknowledgementStore } from '@cluster-health/backstage-plugin-cluster-health-backend/src/silences/AcknowledgementStore';
import knex from 'knex';
import { startPostgres } from '../postgres/startPostgres';

describe('notifying replicas on PostgreSQL', () => {
  let postgres;
  let fleet;
  let replicas;
  const allRounds = () => Promise.all(replicas.map(round => round()));
  /** A replica that takes over sends once the cluster has been read again. */
  const catchUp = async round => {
    await round();
    await fleet.heartbeat();
    await round();
  };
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
    await catchUp(allRounds);
    expect(fleet.sent).toHaveLength(2);
    for (const round of replicas) {
      await expireLease();
      await catchUp(round);
    }
    await fleet.report('a', []);
    await catchUp(allRounds);
    expect(fleet.sent.map(each => each.severity)).toEqual([
      'critical',
      'critical',
      'critical',
      'critical',
    ]);
    expect(
      fleet.sent.filter(each => each.title.startsWith('Resolved')),
    ).toHaveLength(2);
  });

  it('give an incident to one of two people who acknowledge it at once', async () => {
    await fleet.report('a', [diagnosis('x')]);
    const [id] = await fleet
      .db('incidents')
      .whereNull('resolved_at')
      .pluck('id');
    const at = new Date().toISOString();
    const outcomes = await Promise.allSettled(
      ['ann', 'bob'].map(by =>
        new AcknowledgementStore(fleet.db).put(
          id,
          { by, comment: 'Mine', at },
          '',
        ),
      ),
    );
    expect(outcomes.map(each => each.reason?.name ?? 'taken').sort()).toEqual([
      'ConflictError',
      'taken',
    ]);
    await fleet.report('a', []);
  });

  it('stop one that froze while sending, whose message the next one replaces', async () => {
    fleet.sent.length = 0;
    await fleet.report('a', [diagnosis('v'), diagnosis('w')]);
    fleet.receiver = async () => {
      fleet.receiver = async () => {};
      await expireLease();
      await catchUp(replicas[1]);
    };
    await expireLease();
    await expect(catchUp(replicas[0])).rejects.toThrow(
      'Another replica has taken over',
    );
    await allRounds();
    expect(fleet.sent).toHaveLength(3);
    expect(new Set(fleet.sent.map(each => each.scope)).size).toBe(2);
  });
});
