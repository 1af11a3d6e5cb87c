import { startPlugin } from '../__testUtils__/startPlugin';
import { invokeAction } from '../__testUtils__/invokeAction';
import { eventually } from '../__testUtils__/eventually';

const inDays = days => new Date(Date.now() + days * 86_400_000).toISOString();
const expiry = (what, days) => ({
  what,
  notAfter: inDays(days),
  runbook: { id: 'ca-bundle-expiring' },
});
const ready = { state: 'ready', blockers: [], blockerCount: 0, unchecked: [] };
const blocker = {
  object: { kind: 'PodDisruptionBudget', namespace: 'shop', name: 'till' },
  check: 'budget-allows-no-eviction',
  message: 'PodDisruptionBudget shop/till allows no eviction.',
  runbook: { id: 'budget-allows-no-eviction' },
  runbookValues: { namespace: 'shop', name: 'till' },
};
const facts = { version: 'v1.31.2', nodes: { ready: 2, total: 3 } };
const deprecatedApis = [{ name: 'a.v1.b', removedIn: '1.32', calledAt: 1 }];

describe('the outlook', () => {
  let plugin;
  const states = async () =>
    (await plugin.read('/fleet/upgrades')).clusters.map(
      each => each.upgrade.state,
    );
  const listed = async query =>
    (await plugin.read(`/fleet/expiries?${query}`)).expiries.map(
      each => `${each.cluster} ${each.what}`,
    );

  beforeAll(async () => {
    plugin = await startPlugin({ clusters: ['a', 'b', 'unread'] });
    await plugin.report('a', [], {
      facts,
      deprecatedApis,
      outlook: {
        expiries: [expiry('token', 2), expiry('authority', 900)],
        upgrade: {
          ...ready,
          state: 'blocked',
          blockers: [blocker],
          blockerCount: 1,
        },
      },
    });
    await plugin.report('b', [], {
      outlook: { expiries: [expiry('bundle', 20)], upgrade: ready },
    });
  });
  afterEach(() => void (plugin.policy = () => 'ALLOW'));
  afterAll(() => plugin.stop());

  it('is in the report, with links that fill the runbook in', async () => {
    const cluster = await plugin.cluster('a');
    expect(cluster).toMatchObject({ status: 'healthy', facts });
    expect(cluster.outlook.upgrade.blockers[0].runbook.url).toBe(
      'https://portal.test/cluster-health/runbooks/budget-allows-no-eviction?value.namespace=shop&value.name=till&value.context=a',
    );
  });

  it("lists the fleet's expiries, soonest first", async () => {
    expect(await listed('')).toEqual(['a token', 'b bundle', 'a authority']);
    expect(await listed('withinDays=30&offset=1')).toEqual(['b bundle']);
    expect(await listed('cluster=a&search=AUTH')).toEqual(['a authority']);
    expect(await plugin.read('/fleet/expiries?limit=1')).toMatchObject({
      total: 3,
      unreadable: [{ cluster: 'unread' }],
    });
    await plugin.call('get', '/fleet/expiries?cluster=none').expect(404);
  });

  it('pages, orders and searches the upgrades', async () => {
    expect(
      await plugin.read('/fleet/upgrades?sort=state&offset=1&limit=1'),
    ).toMatchObject({ clusters: [{ name: 'a' }], total: 3 });
    expect(await plugin.read('/fleet/upgrades?state=ready')).toMatchObject({
      clusters: [{ name: 'b' }],
      counts: { ready: 1, blocked: 1, unknown: 1 },
    });
    expect(await plugin.read('/fleet/upgrades?search=1.31')).toMatchObject({
      clusters: [{ name: 'a' }],
      counts: { ready: 0 },
    });
  });

  it('names no object to a reader of summaries', async () => {
    plugin.policy = name => (name.includes('details') ? 'DENY' : 'ALLOW');
    const answers = await Promise.all(
      ['/fleet/upgrades', '/clusters?view=summary'].map(plugin.read),
    );
    expect(JSON.stringify(answers)).not.toContain('till');
    expect(answers[0].clusters[0].upgrade.blockerCount).toBe(1);
    expect(answers[1].clusters[0].facts).toEqual(facts);
    await plugin.call('get', '/fleet/expiries').expect(403);
    await invokeAction(plugin, 'list-expiries', {}).expect(403);
  });

  it('is given by the actions', async () => {
    const output = async (name, input) =>
      (await invokeAction(plugin, name, input).expect(200)).body.output;
    expect(await output('list-expiries', { withinDays: 5 })).toMatchObject({
      expiries: [{ cluster: 'a', what: 'token' }],
    });
    expect(
      await output('list-upgrade-readiness', { state: 'blocked' }),
    ).toMatchObject({
      clusters: [
        { facts, upgrade: { blockers: [{ object: blocker.object }] } },
      ],
    });
    const values = { kind: 'APIService', name: 'v1.shop' };
    expect(
      (await output('get-runbook', { id: 'ca-bundle-expiring', values }))
        .markdown,
    ).toContain('describe APIService v1.shop');
  });

  it('calls no cluster ready that it cannot read', async () => {
    expect(await states()).toEqual(['blocked', 'ready', 'unknown']);
    for (const name of ['a', 'b'])
      (await plugin.watchOf(name)).onReading({ error: 'Refused.' });
    await eventually(async () =>
      expect(await states()).toEqual(['blocked', 'unknown', 'unknown']),
    );
  });

  it('hands the deprecated APIs in use to the next watch', async () => {
    plugin.editSettings({ staleAfterSeconds: 120 });
    await eventually(async () =>
      expect((await plugin.watchOf('a')).options.deprecatedApis).toEqual(
        deprecatedApis,
      ),
    );
  });
});
