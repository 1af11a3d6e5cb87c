import { ClusterState } from '../core/ClusterState';
import { trim } from '../model/trim';
import { ChangeLog } from '../sources/live/changes/ChangeLog';
import { builtIn } from '.';

const now = Date.parse('2026-03-01T12:00:00Z');
const clock = { now: () => now, offsetMs: 0 };

function changesOf(name, before, after, managedFields) {
  const kind = builtIn.find(name);
  const feed = { query: { kind }, loaded: true };
  const log = new ChangeLog(builtIn, clock, () => [feed]);
  const metadata = { name: 'pg.v2.0.0', namespace: 'kube-system' };
  log.note(feed, {
    before: before && trim(kind, { metadata, ...before }),
    after: after && trim(kind, { metadata, ...after }),
    event: JSON.stringify({ object: { metadata: { managedFields } } }),
  });
  return log.take(new ClusterState(builtIn));
}

const scale = replicas => ({ spec: { replicas } });
const desired = version => ({ status: { desired: { version } } });

it.each([
  ['Deployment', scale(2), scale(0), ['scaled from 2 to 0']],
  ['Deployment', scale(2), scale(3), []],
  [
    'ClusterVersion',
    desired('4.18.3'),
    desired('4.19.0'),
    ['desired version changed from 4.18.3 to 4.19.0'],
  ],
  [
    'Subscription',
    { spec: { channel: 'stable' } },
    { spec: { channel: 'fast' } },
    ['channel changed from stable to fast'],
  ],
  ['ClusterServiceVersion', { status: { phase: 'Deleting' } }, undefined, []],
  [
    'ClusterServiceVersion',
    { status: { phase: 'Succeeded' } },
    undefined,
    ['deleted'],
  ],
  ['APIService', undefined, {}, []],
  [
    'MutatingWebhookConfiguration',
    { webhooks: [{ name: 'a' }] },
    { webhooks: [{ name: 'b' }] },
    ['webhook b added', 'webhook a removed'],
  ],
])('tells of a %s that went from %j to %j', (kind, before, after, texts) => {
  expect(changesOf(kind, before, after).map(each => each.text)).toEqual(texts);
});

it('names the operator of a new CSV', () => {
  expect(
    changesOf('ClusterServiceVersion', undefined, {
      spec: { replaces: 'pg.v1.0.0' },
    }),
  ).toMatchObject([
    { text: 'created, as the successor of pg.v1.0.0', operator: 'pg' },
  ]);
});

it('names a manager only if the field is its alone, and goes by its time', () => {
  const owner = manager => ({
    manager,
    time: '2026-03-01T11:59:30Z',
    fieldsV1: { 'f:spec': { 'f:replicas': {} } },
  });
  const scaled = (...owners) =>
    changesOf('Deployment', scale(1), scale(0), owners);
  expect(
    scaled(owner('helm'), { manager: 'other', fieldsV1: { 'f:spec': {} } }),
  ).toMatchObject([{ manager: 'helm', at: now - 29_001 }]);
  expect(scaled(owner('helm'), owner('argocd'))).toMatchObject([
    { manager: undefined, at: now },
  ]);
});

it("tells of the API server's version only once it differs from one that was known", () => {
  const log = new ChangeLog(builtIn, clock, () => []);
  const texts = [undefined, 'v1.30.1', undefined, 'v1.30.1', 'v1.31.0'].flatMap(
    version =>
      log
        .take(Object.assign(new ClusterState(builtIn), { probes: { version } }))
        .map(each => each.text),
  );
  expect(texts).toEqual(['version changed from v1.30.1 to v1.31.0']);
});
