import { NotifyingFleet } from '../__testUtils__/NotifyingFleet';
import { MARKUP } from '../__testUtils__/onCall';
import { diagnosis, verdict } from '../__testUtils__/verdicts';

jest.setTimeout(90_000);

const warning = diagnosis('scheduler', { severity: 'warning' });
const many = count => Array.from({ length: count }, (_, index) => `c${index}`);
const ownedBySre = names =>
  Object.fromEntries(names.map(name => [name, 'sre']));

describe('notifying through Backstage', () => {
  let fleet;
  let round;
  let now;
  const start = async (owners, notifications, config) => {
    fleet = await NotifyingFleet.create(
      owners,
      notifications,
      undefined,
      config,
    );
    round = fleet.replica();
    await round();
  };
  /** The titles that are sent in a round, so many seconds later. */
  const after = async (seconds, { read = true } = {}) => {
    now += seconds * 1000;
    if (read) await fleet.heartbeat();
    const before = fleet.sent.length;
    await round();
    return fleet.sent.slice(before).map(each => each.title);
  };
  const afterReport = async (...incidents) => {
    await fleet.report('a', incidents);
    return after(1);
  };
  const UNREAD = { read: false };
  const scopes = () => new Set(fleet.sent.map(each => each.scope));

  beforeEach(() => {
    now = Date.parse('2026-03-01T12:00:00Z');
    jest.spyOn(Date, 'now').mockImplementation(() => now);
  });
  afterEach(() => jest.restoreAllMocks());

  it.each([{ enabled: false }, { backstage: false }])(
    'is off with the config %j',
    async config => {
      await start({ a: 'sre' }, config);
      expect(await afterReport(diagnosis())).toEqual([]);
    },
  );

  it.each([undefined, { fallback: 'dba' }])(
    'tells the owner of warnings with the config %j',
    async config => {
      await start({ a: 'sre' }, config);
      await afterReport(warning, diagnosis('minor', { severity: 'info' }));
      await after(5);
      expect(fleet.sent).toMatchObject([{ to: ['sre'], severity: 'high' }]);
    },
  );

  it('sends from minSeverity up, with the cause and the runbook, and no details', async () => {
    await start({ a: 'sre' }, { minSeverity: 'critical' });
    expect(await afterReport(warning)).toEqual([]);
    await afterReport(diagnosis());
    const [id] = await fleet.db('incidents').pluck('id');
    expect(fleet.sent).toEqual([
      {
        to: ['sre'],
        title: 'a: Nobody leads scheduler',
        description: `Since 2026-03-01 10:00 UTC, critical. Runbook: https://portal.test/cluster-health/runbooks/leader-lease-expired?incident=${id}`,
        link: `https://portal.test/cluster-health/incidents/${id}`,
        severity: 'critical',
        scope: `cluster-health:${id}`,
        topic: 'Cluster health',
      },
    ]);
  });

  it('updates one notification on escalation, resolution and reopening, and at no other time', async () => {
    await start({ a: 'sre' }, { minSeverity: 'warning' });
    await afterReport(warning);
    expect(await afterReport({ ...warning, title: 'Reworded' })).toEqual([]);
    await afterReport(diagnosis());
    expect(await afterReport(warning)).toEqual([]);
    expect(await afterReport(diagnosis())).toEqual([]);
    expect(await afterReport()).toEqual([
      'Resolved: a: Nobody leads scheduler',
    ]);
    await afterReport(diagnosis());
    for (let flap = 0; flap < 3; flap++) {
      expect([...(await afterReport()), ...(await after(200))]).toEqual([]);
      expect(await afterReport(diagnosis())).toEqual([]);
    }
    await afterReport();
    expect(await after(300)).toEqual(['Resolved: a: Nobody leads scheduler']);
    for (let minute = 0; minute < 5; minute++)
      expect(await after(60)).toEqual([]);
    expect(fleet.sent.map(each => each.severity)).toEqual([
      'high',
      'critical',
      'critical',
      'critical',
      'critical',
    ]);
    expect(scopes().size).toBe(1);
    expect(await fleet.db('notification_threads')).toEqual([]);
  });

  it.each([
    ['sre', [], ['sre']],
    ['sre', ['postgres'], ['postgres', 'sre']],
    [undefined, ['postgres'], ['postgres']],
    [undefined, ['kafka'], ['fallback']],
    ['empty', [], ['fallback']],
    ['missing', [], ['fallback']],
    ['user:default/sre-member', [], ['sre-member']],
    ['user:default/left', [], ['fallback', 'left']],
    ['departed', [], ['departed', 'fallback']],
    ['channel', [], ['channel', 'fallback']],
  ])(
    'with the owner %s and the operators %j, tells %j',
    async (owner, operators, to) => {
      await start(
        { a: owner },
        {
          fallback: 'fallback',
          operatorOwners: [
            { operator: 'postgres', owner: 'component:postgres' },
          ],
        },
      );
      await afterReport(
        diagnosis('x', { impact: { namespaces: [], operators } }),
      );
      expect(fleet.sent).toMatchObject([{ to }]);
    },
  );

  it("leaves the fallback alone when Slack reaches the owner's channel", async () => {
    await start(
      { a: 'channel' },
      { fallback: 'fallback' },
      { notifications: { processors: { slack: [{ token: 'x' }] } } },
    );
    await afterReport(diagnosis());
    expect(fleet.sent).toMatchObject([{ to: ['channel'] }]);
  });

  it('tells everyone, once, of clusters that have no owner, and tells an owner who turns up later', async () => {
    await start({ a: undefined, b: 'empty' }, {});
    await fleet.report('b', [diagnosis('x', { check: 'node-not-ready' })]);
    expect(await afterReport(diagnosis())).toEqual([]);
    await after(60);
    await after(600);
    expect(fleet.sent).toMatchObject([
      {
        to: 'all',
        title: expect.stringMatching(/^a, b, for example: /),
        description: expect.stringContaining('notifications.fallback'),
      },
    ]);
    await fleet.inventory.put(
      [{ name: 'a', source: 'test', info: { owner: 'group:default/sre' } }],
      now,
    );
    expect(await after(1)).toEqual(['a: Nobody leads scheduler']);
  });

  it('names nothing to everyone where permissions are enforced', async () => {
    await start(
      { classified: undefined },
      {},
      { permission: { enabled: true } },
    );
    await fleet.report('classified', [diagnosis()]);
    expect(await after(60)).toEqual([
      'A cluster without an owner needs attention',
    ]);
    await fleet.report('classified', []);
    expect(await after(1)).toHaveLength(1);
    expect(JSON.stringify(fleet.sent)).not.toMatch(
      /classified|scheduler|lease/,
    );
  });

  it('says once that the notifications plugin is missing, asks ever more rarely, and keeps nothing for long', async () => {
    await start({ a: 'sre' });
    fleet.receiver = jest
      .fn()
      .mockRejectedValue(new Error('Request failed with status 404'));
    await afterReport(diagnosis());
    for (let step = 0; step < 120; step++) await after(5);
    expect(fleet.receiver.mock.calls.length).toBeLessThan(10);
    await afterReport();
    for (let day = 0; day < 2; day++) await after(86_400);
    expect(await fleet.db('notification_threads')).toEqual([]);
    expect(fleet.logger.warn.mock.calls).toEqual([
      [expect.stringContaining('not installed')],
    ]);

    fleet.receiver = async () => {};
    await afterReport(diagnosis('later'));
    await after(300);
    expect(fleet.sent).toMatchObject([{ title: 'a: Nobody leads later' }]);
  });

  it("waits out Slack's throttle, holding the lease, and posts once", async () => {
    await start({ a: 'sre' }, {});
    await fleet.report('a', [diagnosis()]);
    jest.useFakeTimers({
      doNotFake: ['Date', 'nextTick', 'setImmediate', 'queueMicrotask'],
    });
    try {
      fleet.answer = async () => {
        for (let step = 0; step < 24; step++) {
          now += 5000;
          await jest.advanceTimersByTimeAsync(5000);
        }
        const [{ held_until }] = await fleet.db('notification_channels');
        expect(held_until).toBeGreaterThan(now);
      };
      expect([...(await after(1)), ...(await after(1))]).toHaveLength(1);
    } finally {
      jest.useRealTimers();
    }
  });

  it('does not page for a flapping fault that is repaired when its silence ends', async () => {
    await start({ a: 'sre' }, {});
    await afterReport(diagnosis());
    await afterReport();
    const end = await fleet.silence('a');
    await afterReport(diagnosis());
    await afterReport();
    await end();
    expect([...(await after(1)), ...(await after(600))]).toEqual([]);
  });

  it.each([
    ['the portal restarts', () => (round = fleet.replica())],
    ["the cluster's watcher fails over", () => {}],
  ])('waits for a reading when a silence ends while %s', async (_, happen) => {
    await start({ a: 'sre' }, {});
    await fleet.silence('a', 60);
    await afterReport(diagnosis('repaired'), diagnosis('lasting'));
    happen();
    expect(await after(70, UNREAD)).toEqual([]);
    expect(await afterReport(diagnosis('lasting'))).toEqual([
      'a: Nobody leads lasting',
    ]);
    expect(await after(600)).toEqual([]);
  });

  it('tells what was last seen, as such, if that reading does not come', async () => {
    await start({ a: 'sre' }, { unreadableAfterSeconds: 3600 });
    await fleet.silence('a', 60);
    await afterReport(diagnosis());
    await fleet.record('a', { error: 'No answer.' });
    expect(await after(70, UNREAD)).toEqual([]);
    expect(await after(300, UNREAD)).toEqual(['a: Nobody leads scheduler']);
    expect(fleet.sent[0].description).toContain('health is unknown');
  });

  it('corrects a resolution that arrived although sending it seemed to fail', async () => {
    await start({ a: 'sre' }, {});
    await afterReport(diagnosis());
    fleet.answer = jest.fn().mockRejectedValueOnce(new Error('Hung up'));
    await expect(afterReport()).rejects.toThrow('Hung up');
    expect(await afterReport(warning)).toEqual(['a: Nobody leads scheduler']);
    expect(fleet.sent.at(-1).severity).toBe('critical');
  });

  it('does not call a cluster recovered that answers again but cannot be read in full', async () => {
    await start({ a: 'sre' }, { unreadableAfterSeconds: 0 });
    const blind = () => fleet.report('a', [], { forbidden: ['Lease'] });
    await fleet.record('a', { error: 'No answer.' });
    expect(await after(1)).toHaveLength(1);
    await blind();
    expect(await after(600)).toEqual([]);

    await fleet.silence('a', 60);
    await afterReport();
    await blind();
    expect(await after(60)).toEqual([
      expect.stringMatching(/^a: The cluster cannot be read/),
    ]);
  });

  it('says beside a resolution that the cluster is unknown', async () => {
    await start({ a: 'sre' }, {});
    await afterReport(diagnosis());
    await fleet.record('a', {
      observedAt: now,
      verdict: { ...verdict(), blindSpot: 'A check failed.' },
    });
    expect(await after(1)).toEqual(['Resolved: a: Nobody leads scheduler']);
    expect(fleet.sent[1].description).toContain('health is unknown');
  });

  it('names the fifth cluster to fail, and the few that follow it', async () => {
    await start(ownedBySre(many(6)), {});
    for (const name of many(5)) {
      await fleet.report(name, [diagnosis()]);
      expect(await after(10)).toEqual([`${name}: Nobody leads scheduler`]);
    }
    await fleet.report('c5', [diagnosis()]);
    expect(await after(300)).toEqual(['c4, c5: Nobody leads scheduler']);
  });

  it('does not call a digest resolved while one of its faults is only silenced', async () => {
    await start(ownedBySre(many(5)), {});
    for (const name of many(5)) await fleet.report(name, [diagnosis()]);
    await after(1);
    await fleet.silence('c0');
    for (const name of many(5).slice(1)) await fleet.report(name, []);
    expect(await after(1)).toEqual([]);
  });

  it('carries on from a thread of the first release', async () => {
    await start({ a: 'sre' }, {});
    await afterReport(diagnosis());
    const [{ body }] = await fleet.db('notification_threads');
    const state = { at: now, state: 'open', severity: 'critical', size: 1 };
    await fleet
      .db('notification_threads')
      .update({ body: JSON.stringify({ ...JSON.parse(body), state }) });
    round = fleet.replica();
    expect([...(await after(600, UNREAD)), ...(await after(600))]).toEqual([]);
    await afterReport();
    expect(fleet.sent[1]).toMatchObject({
      title: expect.stringMatching(/^Resolved/),
      severity: 'critical',
    });
  });

  it('sends nothing that is silenced, and what is still open when the silence ends', async () => {
    await start({ a: 'sre' }, {});
    await fleet.silence('a', 30);
    expect(
      await afterReport(diagnosis('passing'), diagnosis('lasting')),
    ).toEqual([]);
    expect(await afterReport(diagnosis('lasting'))).toEqual([]);
    expect(await after(30)).toEqual(['a: Nobody leads lasting']);

    await fleet.silence('a');
    expect(await afterReport()).toEqual([]);
    expect(await after(1800)).toEqual([]);
    expect(await after(1800)).toEqual(['Resolved: a: Nobody leads lasting']);
  });

  it('does not call an incident resolved that was merged, or whose cluster was removed', async () => {
    await start({ a: 'sre' }, {});
    await afterReport(diagnosis('x'));
    await afterReport(diagnosis('x'), diagnosis('y'));
    expect(
      await afterReport(diagnosis('x', { fingerprints: ['x', 'y'] })),
    ).toEqual(['Merged into another incident: a: Nobody leads y']);
    await fleet.inventory.remove(() => true, now);
    expect(await after(1)).toEqual(['No longer monitored: a: Nobody leads x']);
  });

  it("outlasts the receiver's outage and its own, even with an incident that came and went", async () => {
    await start({ a: 'sre' }, {});
    fleet.receiver = () =>
      Promise.reject(new Error('Request failed with status 503'));
    await expect(afterReport(diagnosis('lasting'))).rejects.toThrow('503');
    await fleet.report('a', [diagnosis('lasting'), diagnosis('passing')]);
    await fleet.report('a', [diagnosis('lasting')]);

    fleet.receiver = async () => {};
    round = fleet.replica();
    expect((await after(7200)).sort()).toEqual([
      'Resolved: a: Nobody leads passing',
      'a: Nobody leads lasting',
    ]);
    // No processor has passed on the one that came and went, so none need pass on its end.
    expect(fleet.sent.map(each => each.severity)).toEqual([
      'critical',
      'normal',
    ]);
    round = fleet.replica();
    expect(await after(1)).toEqual([]);
  });

  it('lets no refused message block the others', async () => {
    await start({ a: 'sre' }, {});
    fleet.receiver = async ({ title }) => expect(title).toContain('fine');
    await fleet.report(
      'a',
      [...many(8), 'fine'].map(name => diagnosis(name)),
    );
    for (let attempt = 0; attempt < 3; attempt++)
      await expect(after(1)).rejects.toThrow();
    expect(fleet.sent).toHaveLength(1);
  });

  it.each([
    [
      'stale',
      name => fleet.record(name, { error: 'No answer.' }),
      'No answer.',
    ],
    [
      'unknown',
      name => fleet.report(name, [], { forbidden: ['Lease'] }),
      'Could not read Lease.',
    ],
    [
      'unknown for a check that throws',
      name =>
        fleet.record(name, {
          observedAt: now,
          verdict: { ...verdict(), blindSpot: 'A check failed.' },
        }),
      'A check failed.',
    ],
  ])(
    'tells of a cluster that stays %s, once across a restart',
    async (_, fail, reason) => {
      await start({ a: 'sre', blip: 'sre' }, {});
      await fail('a');
      await fail('blip');
      expect([...(await after(1)), ...(await after(299))]).toEqual([]);
      await fleet.report('blip', []);
      expect(await after(1)).toEqual([
        'a: The cluster cannot be read, so its health is unknown',
      ]);
      expect(fleet.sent[0].description).toContain(reason);
      round = fleet.replica();
      expect([...(await after(1)), ...(await after(600))]).toEqual([]);
      expect(await afterReport()).toEqual([
        expect.stringMatching(/^Resolved: a: /),
      ]);
      expect(scopes().size).toBe(1);
    },
  );

  it('makes one digest of 500 clusters that fail one after another, and names them to their owner alone', async () => {
    const names = many(500);
    await start({ ...ownedBySre(names), db: 'dba' }, {});
    await fleet.record('db', { error: 'No answer.' });
    for (const wave of [
      names.slice(0, 1),
      names.slice(1, 200),
      names.slice(200),
    ]) {
      for (const name of wave)
        await fleet.record(name, { error: 'No answer.' });
      await after(30);
    }
    for (let step = 0; step < 12; step++) await after(30);
    expect(fleet.sent.map(({ to, title }) => `${to} ${title}`).sort()).toEqual([
      'dba db: The cluster cannot be read, so its health is unknown',
      'sre 500 clusters cannot be read',
    ]);
    for (const name of names.slice(1)) await fleet.report(name, []);
    expect(await after(1)).toEqual([]);
    await fleet.report('c0', []);
    expect(await after(1)).toEqual(['Resolved: 500 clusters cannot be read']);
    expect(scopes().size).toBe(2);
  });

  it('makes a digest of one fault on many clusters, and says now and then that it has grown', async () => {
    await start(ownedBySre(many(8)), { groupWaitSeconds: 5 });
    for (const name of many(6)) {
      await fleet.report(name, [diagnosis()]);
      await after(0.5);
    }
    expect(await after(5)).toEqual(['6 clusters: Nobody leads scheduler']);
    await fleet.report('c6', [diagnosis()]);
    expect(await after(10)).toEqual([]);
    expect(await after(300)).toEqual(['7 clusters: Nobody leads scheduler']);
    expect(scopes().size).toBe(1);

    await after(3600);
    await fleet.report('c7', [diagnosis()]);
    expect(await after(10)).toEqual(['c7: Nobody leads scheduler']);
  });

  it('does not call a digest resolved whose clusters were removed', async () => {
    await start(ownedBySre(many(5)), {});
    for (const name of many(5)) await fleet.report(name, [diagnosis()]);
    await after(1);
    await fleet.inventory.remove(() => true, now);
    expect(await after(1)).toEqual([
      'No longer monitored: 5 clusters: Nobody leads scheduler',
    ]);
  });

  it('keeps a title to one line of text, and markup out of a description', async () => {
    await start({ [MARKUP]: 'sre' }, { unreadableAfterSeconds: 0 });
    await fleet.report(MARKUP, [
      diagnosis('x', { title: `a\r\nb\u0000\u202e${'😀'.repeat(300)}` }),
    ]);
    const [title] = await after(1);
    expect(title.startsWith(`${MARKUP}: a b 😀`) && title.isWellFormed()).toBe(
      true,
    );
    expect(title.length).toBeLessThan(256);
    await fleet.record(MARKUP, { error: MARKUP });
    await after(1);
    expect(fleet.sent[1].description).toContain('img src=x');
    for (const { description, link } of fleet.sent)
      expect(description + link).not.toMatch(/[<>[\]`]/);
  });
});
