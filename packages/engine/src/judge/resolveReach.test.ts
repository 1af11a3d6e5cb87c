import { cluster, judgeObjects } from '../__testUtils__/judgeObjects';
import {
  app,
  clusterOperator,
  condition,
  is,
  namespace,
  node,
  pod,
  service,
  webhook,
} from '../__testUtils__/objects';

const labelled = (name, labels) => namespace(name, { metadata: { labels } });
const namespaces = [labelled('shop', { mesh: 'on' }), namespace('billing')];
const optIn = { matchLabels: { mesh: 'on' } };
const without = key => ({
  matchExpressions: [{ key, operator: 'DoesNotExist' }],
});
const some = (...names) => ({ clusterWide: false, namespaces: names });
const ALL = { clusterWide: true, namespaces: [] };

function reachOf(objects, options = {}) {
  const { incidents } = judgeObjects(cluster(objects), options);
  expect(incidents).toHaveLength(1);
  const { operators, ...impact } = incidents[0].impact;
  return [impact, incidents[0].reach];
}

const dead = (settings, kind = 'ValidatingWebhookConfiguration') => [
  { ...webhook('policy', 'policy/hook', settings), kind },
  service('policy/hook', false),
];

describe('a dead webhook', () => {
  it.each([
    [{}, ALL, 'All workloads'],
    [{ group: 'apps', resource: 'deployments' }, ALL, 'All workloads'],
    [{ objectSelector: without('skip') }, ALL, 'All workloads'],
    [
      { namespaceSelector: optIn },
      some('shop'),
      'Namespaces labelled mesh=on (shop)',
    ],
    [
      { namespaceSelector: without('mesh') },
      { ...ALL, except: ['shop'] },
      'All namespaces but shop',
    ],
    [
      { objectSelector: optIn, namespaceSelector: optIn },
      { ...some(), possibly: some('shop') },
      'Workloads labelled mesh=on in namespaces labelled mesh=on (shop)',
    ],
    [
      { group: 'networking.k8s.io', resource: 'ingresses' },
      { ...some(), possibly: ALL },
      'Requests for ingresses',
    ],
    [{ resource: 'nodes' }, some(), undefined],
    [{ failurePolicy: 'Ignore' }, some(), undefined],
  ])('with %j', (settings, impact, words) => {
    expect(reachOf([namespaces, dead(settings)])).toEqual([impact, words]);
  });

  it('may leave pods unchanged if it mutates and fails open', () => {
    const settings = { failurePolicy: 'Ignore', namespaceSelector: optIn };
    expect(
      reachOf([namespaces, dead(settings, 'MutatingWebhookConfiguration')])[0],
    ).toEqual({ ...some(), possibly: some('shop') });
  });

  it('rules nobody out where namespaces were not read', () => {
    expect(reachOf(dead({ namespaceSelector: optIn }))[0]).toEqual({
      ...some(),
      possibly: ALL,
    });
  });

  it('is exact among thousands of namespaces, in few words', () => {
    const many = Array.from({ length: 4000 }, (_, index) =>
      labelled(`team-${index}`, index % 2 ? { mesh: 'on' } : {}),
    );
    const [impact, words] = reachOf([many, dead({ namespaceSelector: optIn })]);
    expect(impact.namespaces).toHaveLength(2000);
    expect(words).toMatch(/^[^;]{0,80} and 1997 more\)$/);
  });
});

it('a dead node reaches those who run there', () => {
  const on = nodeName => ({ spec: { nodeName } });
  const [impact, words] = reachOf([
    node('node-z', { silent: 30 }),
    pod('shop/web', is.ready(), on('node-z')),
    pod('reports/done', { phase: 'Succeeded' }, on('node-z')),
    pod('billing/api', is.ready(), on('node-a')),
  ]);
  expect(impact).toEqual(some('shop'));
  expect(words).toBe('Workloads on node node-z, in namespace shop');
});

it('dead DNS reaches everything', () => {
  const dns = 'kube-system/kube-dns';
  expect(reachOf([app(dns, [is.crashing(50)]), service(dns, false)])).toEqual([
    { ...ALL, namespaces: ['kube-system'] },
    'All workloads',
  ]);
});

it('a class whose users no pack can list rules nobody out', () => {
  const object = { kind: 'StorageClass', name: 'fast' };
  const finding = {
    object,
    severity: 'critical',
    title: 'No volume is provisioned',
    explanation: '',
    evidence: [],
    reach: [{ usersOf: object }, { namespaces: ['shop'] }],
  };
  const check = { id: 'class', subject: 'storage', graceSeconds: 0 };
  expect(
    reachOf([], { extraChecks: [{ ...check, run: () => [finding] }] }),
  ).toEqual([
    { ...some('shop'), possibly: ALL },
    'Users of StorageClass fast; namespace shop',
  ]);
});

it("a platform workload of unknown use rules nobody out, and a tenant's does", () => {
  const crashing = id => reachOf([app(id, [is.crashing(50)])])[0];
  expect(crashing('kube-system/proxy')).toEqual({
    ...some('kube-system'),
    possibly: ALL,
  });
  expect(crashing('shop/web')).toEqual(some('shop'));
});

it.each([
  ['dns', ALL],
  ['ingress', { ...some(), possibly: ALL }],
  ['insights', some()],
])('the unavailable ClusterOperator %s', (name, impact) => {
  const down = clusterOperator(name, condition('Available', 'False', 50));
  expect(reachOf([down])[0]).toEqual(impact);
});
