import { startPlugin } from '../__testUtils__/startPlugin';
import { entity } from '../__testUtils__/entities';
import { invokeAction } from '../__testUtils__/invokeAction';
import { diagnosis } from '../__testUtils__/verdicts';
import { CatalogReader } from '../catalog/CatalogReader';

const service = (name, clusters, namespaces, owner = 'user:mock') =>
  entity(`Component:${name}`, {
    annotations: clusters && {
      'cluster-health.io/clusters': clusters,
      'cluster-health.io/namespaces': namespaces,
    },
    relations: { ownedBy: owner },
  });

describe('actions on the fleet and on services', () => {
  let plugin;
  const output = async (name, input) =>
    (await invokeAction(plugin, name, input).expect(200)).body.output;

  beforeAll(async () => {
    plugin = await startPlugin({
      clusters: [
        'calm',
        'dark',
        'partial',
        { name: 'x', owner: 'user:mock' },
        'y',
      ],
      entities: [
        service('spared', 'x', 'shop'),
        service('half-seen', 'partial', 'shop'),
        service('blind', 'dark', 'shop'),
        service('vague', 'x,nowhere', 'shop'),
        service('hit', 'x', 'kube-system'),
        service('unlinked'),
        service('theirs', 'x', 'kube-system', 'group:others'),
      ],
    });
    await plugin.report('calm', [diagnosis('past')]);
    await plugin.report('calm');
    await plugin.report('partial', [], { forbidden: ['Event'] });
    await plugin.report('x', [diagnosis('shared')]);
    await plugin.report('y', [diagnosis('shared'), diagnosis('alone')]);
  });
  afterAll(() => plugin.stop());

  it.each([
    ['list-clusters', 'clusters', 5],
    ['list-faults', 'faults', 2],
    ['list-incidents', 'incidents', 3],
    ['search-incidents', 'incidents', 4],
    ['list-own-services', 'services', 5],
  ])('%s gives everything once, page by page', async (name, key, total) => {
    const seen = [];
    for (let offset = 0; offset !== undefined;) {
      const page = await output(name, { offset, limit: 1 });
      expect(page[key]).toHaveLength(1);
      seen.push(...page[key]);
      offset = page.nextOffset;
    }
    const whole = await output(name, {});
    const identity = each =>
      each.id ?? each.name ?? each.entityRef ?? each.title;
    expect([seen.length, whole.total]).toEqual([total, total]);
    expect(seen.map(identity)).toEqual(whole[key].map(identity));
    await invokeAction(plugin, name, { limit: 101 }).expect(400);
  });

  it('lists clusters worst first, faults once, and past incidents', async () => {
    const names = async input =>
      (await output('list-clusters', input)).clusters.map(each => each.name);
    expect(await names({})).toEqual(['x', 'y', 'dark', 'calm', 'partial']);
    expect(await names({ status: 'unknown' })).toEqual(['dark']);
    expect(await names({ search: 'alone' })).toEqual(['y']);
    expect(await output('list-faults', {})).toMatchObject({
      faults: [
        { title: 'Nobody leads shared', clusterCount: 2 },
        { clusterCount: 1 },
      ],
      unreadable: ['dark'],
    });
    expect(
      await output('search-incidents', { search: 'past', from: '2026-01-01' }),
    ).toMatchObject({
      incidents: [{ cluster: 'calm', resolvedAt: expect.any(String) }],
    });
    await invokeAction(plugin, 'search-incidents', { from: 'lately' }).expect(
      400,
    );
  });

  it('gives a service the all-clear only if all was looked at', async () => {
    const impact = entityRef => output('get-service-impact', { entityRef });
    expect(await impact('hit')).toMatchObject({
      impact: 'affected',
      incidents: [{ cluster: 'x', certain: true }],
    });
    expect(await impact('blind')).toMatchObject({
      impact: 'unknown',
      unreadable: ['dark'],
    });
    expect((await impact('component:default/unlinked')).impact).toBe('unknown');
    await invokeAction(plugin, 'get-service-impact', {
      entityRef: 'a:/',
    }).expect(400);
  });

  it('serves what the user owns, worst first', async () => {
    const { clusters, services } = await plugin.read('/owned');
    expect(clusters.map(each => each.name)).toEqual(['x']);
    expect(
      services.map(each => [each.entityRef.split('/')[1], each.impact]),
    ).toEqual([
      ['hit', 'affected'],
      ['blind', 'unknown'],
      ['vague', 'unknown'],
      ['half-seen', 'unproven'],
      ['spared', 'unaffected'],
    ]);
    expect(services[0].incident.title).toBe('Nobody leads shared');
  });
});

it("serves a user's clusters while the catalog is down", async () => {
  const plugin = await startPlugin({
    clusters: [{ name: 'x', owner: 'user:mock' }],
    entities: [service('hit', 'x', 'shop')],
  });
  jest
    .spyOn(CatalogReader.prototype, 'search')
    .mockRejectedValue(new Error('Down'));
  const owned = await plugin.read('/owned').finally(plugin.stop);
  expect(owned).toMatchObject({
    clusters: [{ name: 'x' }],
    servicesError: expect.stringContaining('catalog'),
  });
});
