import { startPlugin } from '../__testUtils__/startPlugin';
import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import { entity } from '../__testUtils__/entities';
import { eventually } from '../__testUtils__/eventually';
import { diagnosis } from '../__testUtils__/verdicts';

const OURS = 'cluster-health.io';
const STOCK = 'backstage.io/kubernetes';
const onEast = { dependsOn: 'resource:east' };
const component = (name, annotations, relations) =>
  entity(`Component:${name}`, { annotations, relations });
const fault = (title, impact, severity = 'critical') =>
  diagnosis(title, {
    title,
    severity,
    impact: { clusterWide: false, namespaces: [], operators: [], ...impact },
  });

const entities = [
  entity('Resource:east', { type: 'kubernetes-cluster' }),
  entity('Resource:unmonitored', { type: 'kubernetes-cluster' }),
  entity('System:retail', { relations: { hasPart: 'component:shop' } }),
  component(
    'shop',
    { [`${STOCK}-namespace`]: 'shop' },
    { ...onEast, partOf: 'system:retail', ownedBy: 'group:shop' },
  ),
  component('vague', {}, onEast),
  component('billing', {
    [`${OURS}/clusters`]: 'east, west',
    [`${OURS}/operators`]: 'kafka,postgres',
    [`${OURS}/runbook-url`]: 'https://wiki.test/{{check}}/{{name}}',
  }),
  component('stock', {
    [`${STOCK}-cluster`]: 'west',
    [`${STOCK}-id`]: 'stock',
    [`${OURS}/runbook-url`]: `${'javascript'}:alert(1)`,
  }),
  component('roaming', { [`${OURS}/namespaces`]: 'other,db' }),
  component(
    'elsewhere',
    { [`${STOCK}-namespace`]: 'db' },
    { dependsOn: 'resource:unmonitored' },
  ),
  component('library'),
];

describe('the catalog', () => {
  let plugin;
  const catalog = Object.getPrototypeOf(catalogServiceMock());
  const health = ref =>
    plugin.read(`/entities/${ref.replace(':', '/default/')}`);
  const linked = name =>
    eventually(async () =>
      expect((await plugin.cluster(name)).entityRef).toBeDefined(),
    );
  const record = async title => {
    const { clusters } = await plugin.read('/clusters');
    return plugin.read(
      `/incidents/${clusters.flatMap(each => each.incidents).find(each => each.title === title).id}`,
    );
  };

  beforeAll(async () => {
    plugin = await startPlugin({ clusters: ['east', 'west'], entities });
    await plugin.report('east', [
      fault('operator', { namespaces: ['db'], operators: ['postgres'] }),
      fault('crash', { namespaces: ['shop'] }, 'info'),
    ]);
    await plugin.report('west', [fault('scheduler', { clusterWide: true })]);
    await linked('east');
  });
  afterEach(() => {
    plugin.policy = () => 'ALLOW';
    jest.restoreAllMocks();
  });
  afterAll(() => plugin.stop());

  it.each([
    [
      'resource:east',
      ['east self'],
      ['operator', 'crash'],
      'stands for the cluster east',
    ],
    [
      'component:shop',
      ['east runs-on'],
      ['crash'],
      'runs in the namespace shop',
    ],
    ['system:retail', ['east runs-on'], ['crash'], 'Its part shop'],
    [
      'component:vague',
      ['east runs-on'],
      ['operator'],
      'names no namespace or operator',
    ],
    [
      'component:billing',
      ['east runs-on', 'west runs-on'],
      ['operator', 'scheduler'],
      'the operator postgres',
    ],
    [
      'component:stock',
      ['west runs-on'],
      ['scheduler'],
      'can affect everything',
    ],
    [
      'component:roaming',
      ['east runs-on', 'west runs-on'],
      ['operator', 'scheduler'],
      'may run there',
    ],
    ['component:elsewhere', [], [], ''],
    ['component:library', [], [], ''],
  ])(
    'says what affects %s, to a reader of summaries',
    async (ref, clusters, titles, why) => {
      plugin.policy = name => (name.includes('summary') ? 'ALLOW' : 'DENY');
      const answer = await health(ref);
      expect(
        answer.clusters.map(each => `${each.cluster.name} ${each.relation}`),
      ).toEqual(clusters);
      expect(answer.incidents.map(each => each.incident.title)).toEqual(titles);
      expect(answer.incidents.map(each => each.why).join()).toContain(why);
    },
  );

  it.each([
    ['operator', ['billing', 'vague', 'roaming']],
    ['crash', ['shop', 'retail']],
    ['scheduler', ['billing', 'stock', 'roaming']],
  ])(
    'lists what the incident %s affects, guesses last',
    async (title, names) => {
      expect(
        (await record(title)).affected.map(
          each => each.entityRef.split('/')[1],
        ),
      ).toEqual(names);
    },
  );

  it("asks with the user's credentials, and gives owners", async () => {
    const asks = ['getEntityByRef', 'getEntitiesByRefs'].map(method =>
      jest.spyOn(catalog, method),
    );
    await health('system:retail');
    expect((await record('crash')).affected[0].owner).toBe(
      'group:default/shop',
    );
    const callers = asks.flatMap(ask =>
      ask.mock.calls.map(([, { credentials }]) => credentials.principal.type),
    );
    expect(new Set(callers)).toEqual(new Set(['user']));
    await plugin.call('get', '/entities/component/default/missing').expect(404);
  });

  it('takes a runbook link from an annotation on that page alone, and lets it reveal no detail', async () => {
    const link = async ref =>
      (await health(ref)).incidents[0].incident.runbook.url;
    expect(await link('component:billing')).toBe(
      'https://wiki.test/leader-lease-expired/operator',
    );
    expect(await link('component:vague')).toMatch(/^https:\/\/portal.test/);
    expect(await link('component:stock')).toMatch(/^https:\/\/portal.test/);
    expect((await record('operator')).incident.runbook.url).toMatch(
      /^https:\/\/portal.test/,
    );
    plugin.policy = name => (name.includes('summary') ? 'ALLOW' : 'DENY');
    expect(await link('component:billing')).toBe(
      'https://wiki.test/leader-lease-expired/',
    );
  });

  it.each([
    ['is down', () => Promise.reject(new Error('Down'))],
    ['hangs', () => new Promise(() => {})],
  ])(
    'still shows an incident while the catalog %s, and says what is missing',
    async (_, answer) => {
      jest.spyOn(catalog, 'getEntities').mockImplementation(answer);
      expect(await record('operator')).toMatchObject({
        affected: [],
        affectedError: expect.stringContaining('catalog'),
      });
    },
  );
});

describe("an incident's reach", () => {
  let plugin;
  const tenants = Array.from({ length: 5000 }, (_, index) => `team-${index}`);
  const inNamespace = name =>
    component(name, {
      [`${OURS}/clusters`]: 'east',
      [`${OURS}/namespaces`]: name,
    });
  const titles = (list = []) => list.map(each => each.incident.title).sort();
  const health = name => plugin.read(`/entities/component/default/${name}`);

  beforeAll(async () => {
    plugin = await startPlugin({
      clusters: ['east', { name: 'west', entityRef: 'resource:default/w' }],
      entities: [
        ...['team-4999', 'shop', 'mesh'].map(inNamespace),
        component('unplaced', { [`${STOCK}-id`]: 'unplaced' }),
        entity('Resource:w', { type: 'kubernetes-cluster' }),
        entity('Resource:gone', { type: 'kubernetes-cluster' }),
        component(
          'typo',
          { [`${OURS}/clusters`]: 'east,eest' },
          { dependsOn: 'resource:gone' },
        ),
        component('by-ref', {}, { dependsOn: 'resource:w' }),
      ],
    });
    await plugin.report('east', [
      { ...fault('opt-in', { namespaces: tenants }), reach: 'Many' },
      fault('opt-out', { clusterWide: true, except: [...tenants, 'mesh'] }),
      fault('sidecar', {
        possibly: { clusterWide: false, namespaces: ['mesh'] },
      }),
    ]);
  });
  afterAll(() => plugin.stop());

  it.each([
    ['team-4999', ['opt-in'], []],
    ['shop', ['opt-out'], []],
    ['mesh', [], ['sidecar']],
    ['unplaced', ['opt-out'], ['opt-in', 'sidecar']],
  ])('decides what affects %s', async (name, surely, possibly) => {
    const answer = await health(name);
    expect(titles(answer.incidents)).toEqual(surely);
    expect(titles(answer.possible)).toEqual(possibly);
  });

  it('is shown in words, with the entities but not the thousands of names', async () => {
    const { incidents } = await plugin.cluster('east');
    const { id } = incidents.find(each => each.title === 'opt-in');
    const record = await plugin.read(`/incidents/${id}`);
    expect(record.incident.reach).toBe('Many');
    expect(record.affected.map(each => each.entityRef)).toContain(
      'component:default/team-4999',
    );
    expect(JSON.stringify([incidents, record])).not.toContain('team-4998');
  });

  it('names the clusters that match none', async () => {
    expect((await health('typo')).unmatched).toEqual(['eest', 'gone']);
    expect((await health('by-ref')).unmatched).toBeUndefined();
  });
});
