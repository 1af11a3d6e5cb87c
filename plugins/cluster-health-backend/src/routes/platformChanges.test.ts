import { startPlugin } from '../__testUtils__/startPlugin';
import { invokeAction } from '../__testUtils__/invokeAction';
import { diagnosis, objects, verdict } from '../__testUtils__/verdicts';
import { deleteHistory } from '../database/deleteHistory';
import {
  CHANGE_LIMIT,
  PlatformChangeStore,
} from '../database/PlatformChangeStore';

const since = Date.now() - 3 * 3600_000;
const minute = count => since + count * 60_000;
const namespace = 'kube-system';
const deployment = name => ({
  group: 'apps',
  kind: 'Deployment',
  namespace,
  name,
});
const node = index => ({ kind: 'Node', name: `node-${index}` });
const change = (at, object, text, rest) => ({
  at: minute(at),
  object,
  text,
  ...rest,
});

describe('changes to the platform', () => {
  let plugin;
  let id;
  const onIncident = async () =>
    (await plugin.read(`/incidents/${id}`)).platformChanges;
  const onTimeline = async () =>
    (await plugin.read('/clusters/a/timeline')).platformChanges;

  beforeAll(async () => {
    plugin = await startPlugin({ clusters: ['a'] });
    const incident = diagnosis('dns', {
      since: new Date(since).toISOString(),
      cause: { kind: 'Pod', namespace, name: 'dns-7c6b5d8f94-x2x7q' },
      symptoms: [
        { object: node(437), check: 'node-not-ready', message: 'Down' },
      ],
      impact: { clusterWide: false, namespaces: [], operators: ['pg'] },
    });
    const changes = [
      change(-70, deployment('dns'), 'too early'),
      change(-50, { kind: 'Component', name: 'kube-apiserver' }, 'version', {
        underliesAll: true,
      }),
      ...Array.from({ length: 500 }, (_, index) =>
        change(-45 + index * 0.06, node(index), 'kubelet'),
      ),
      change(-4, { kind: 'ClusterServiceVersion', name: 'pg.v2' }, 'operator', {
        operator: 'pg',
      }),
      change(-3, deployment('dns-autoscaler'), 'another workload'),
      change(-2, deployment('dns'), 'image', { manager: 'helm' }),
      change(5, deployment('dns'), 'afterwards'),
      change(9, deployment('dns'), 'found later', { notBefore: minute(-1) }),
      change(90, node(1), 'kubelet'),
    ];
    // Readings overtake each other before they are written, and one comes twice.
    const watch = await plugin.watchOf('a');
    for (const some of [
      changes.slice(0, 5),
      changes.slice(4, 9),
      changes.slice(9),
    ])
      watch.onReading({
        verdict: verdict([incident]),
        objects: objects(),
        observedAt: Date.now(),
        changes: some,
      });
    await plugin.report('a', [incident]);
    [{ id }] = (await plugin.cluster('a')).incidents;
  });
  afterEach(() => void (plugin.policy = () => 'ALLOW'));
  afterAll(() => plugin.stop());

  it('are on the timeline, with like ones as one', async () => {
    const all = await onTimeline();
    expect(all).toHaveLength(9);
    expect(
      all
        .filter(each => each.text === 'kubelet')
        .map(each => [each.count, each.objectCount, each.objects.length]),
    ).toEqual([
      [1, 1, 1],
      [500, 500, 10],
    ]);
  });

  it('are on an incident if they touched its chain shortly before', async () => {
    expect(await onIncident()).toMatchObject([
      { text: 'found later' },
      { text: 'image', manager: 'helm' },
      { text: 'operator' },
      { text: 'kubelet', objects: [node(437)] },
      { text: 'version' },
    ]);
  });

  it('are given by the actions', async () => {
    const output = async (name, input) =>
      (await invokeAction(plugin, name, input).expect(200)).body.output;
    expect(
      await output('list-platform-changes', { cluster: 'a', hours: 2 }),
    ).toMatchObject({ total: 1, changes: [{ text: 'kubelet' }] });
    expect(
      (await output('explain-incident', { id })).platformChanges,
    ).toHaveLength(5);
  });

  it('take the details permission', async () => {
    plugin.policy = name => (name.includes('details') ? 'DENY' : 'ALLOW');
    expect([await onIncident(), await onTimeline()]).toEqual([[], []]);
    await invokeAction(plugin, 'list-platform-changes', {
      cluster: 'a',
    }).expect(403);
  });

  it('are bounded by kind, and go with the history', async () => {
    const flood = Array.from({ length: CHANGE_LIMIT }, (_, index) => ({
      at: minute(100) + index,
      object: node(index),
      text: 'joined',
    }));
    await new PlatformChangeStore(plugin.db).add('a', flood);
    const texts = async () => (await onTimeline()).map(each => each.text);
    expect(await texts()).toContain('image');
    expect(await texts()).not.toContain('kubelet');
    await deleteHistory(plugin.db, minute(99));
    expect(await texts()).toEqual(['joined']);
  });
});
