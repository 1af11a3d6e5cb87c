import { ClusterState } from '../../core/ClusterState';
import { ClusterView } from '../../core/ClusterView';
import { fault, matches } from '../../core/Message';
import { ref } from '../../core/refs';
import { Registry } from '../../core/Registry';
import { logChecks } from '../../model/logs/judgeLogs';
import { mentionedIn } from '../../model/mentionedIn';
import { builtIn } from '../../packs';
import { klog, repeat, START, webhookError } from './__testUtils__/logs';
import { LogReader } from './LogReader';

function packOf(rank: number) {
  const id = `log-disk-${rank}`;
  const mentions = (text: string) =>
    matches(text, RegExp(`disk ${rank} of (\\w+) failed`)).map(([, name]) =>
      ref('Volume', name),
    );
  return {
    id,
    title: id,
    messages: [
      {
        rank,
        mentions,
        triggers: [`disk ${rank} of`],
        read: record => mentions(record.text).flatMap(each => fault(id, each)),
      },
    ],
    logWriters: [{ phrases: [`driver-${rank}.go`], routine: [] }],
    checks: logChecks(rank, 'workloads', [
      {
        id,
        describe: (_, log) => ({
          title: id,
          explanation: '',
          explains: log.blamedBy(() => true),
        }),
      },
    ]),
  };
}

describe('a hundred packs, each with a message, a log writer and a log check', () => {
  const registry = new Registry(
    Array.from({ length: 100 }, (_, index) => packOf(99 - index)),
  );
  const ERROR = 'disk 33 of outer failed: disk 97 of inner failed';

  function viewOf(lines: string[]) {
    const state = new ClusterState(registry);
    const reader = new LogReader(registry, { referenceTime: START });
    reader.write(lines.join('\n'));
    state.logs.push(reader.end());
    return new ClusterView(state, START);
  }

  it('name the same objects in a log and in any other text, in the order of their ranks', () => {
    const view = viewOf(repeat(3, 30, s => klog(s, ERROR)));
    const [outer, inner] = ['outer', 'inner'].map(name => ref('Volume', name));

    expect(mentionedIn(view, ERROR)).toEqual([inner, outer]);
    expect(
      registry.checks.flatMap(check => [...check.run(view)]),
    ).toMatchObject([
      { title: 'log-disk-97', object: inner, explains: [outer] },
      { title: 'log-disk-33', object: outer, dependsOn: [inner], explains: [] },
    ]);
  });

  it('tell the logs of any two writers apart', () => {
    const { logs } = viewOf([
      ...repeat(3, 1, s => klog(s, 'driver-1.go: disk 1 of a failed')),
      ...repeat(3, 1, s => klog(s + 10, 'driver-33.go: disk 33 of b failed')),
    ]);

    expect(logs[0].observations.map(each => each.log.records)).toEqual([3, 3]);
  });
});

it.each([
  [webhookError(), 'Webhook pods.guard.test'],
  [JSON.stringify(webhookError()), 'Webhook pods.guard.test'],
  ['etcdserver: mvcc: database space exceeded', 'Component etcd'],
  ['etcdserver: leader changed', 'Component etcd'],
  ['error using catalogsource olm/hub: EOF', 'CatalogSource hub'],
  [
    'unable to retrieve the complete list of server APIs: a.test/v1: stale GroupVersion discovery',
    'APIService v1.a.test',
  ],
])('blames the same object in a log and elsewhere for %s', (text, blamed) => {
  const reader = new LogReader(builtIn);
  reader.write(klog(0, text));
  const logged = reader.end().observations.at(-1)!.object;

  expect(`${logged.kind} ${logged.name}`).toBe(blamed);
  expect(
    mentionedIn(new ClusterView(new ClusterState(builtIn), START), text),
  ).toEqual([logged]);
});
