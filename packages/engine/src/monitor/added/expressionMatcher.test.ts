import { Readable } from 'node:stream';
import {
  cluster,
  judgeObjects,
  stateOf,
} from '../../__testUtils__/judgeObjects';
import { app, condition, is, NOW, object } from '../../__testUtils__/objects';
import { ClusterView } from '../../core/ClusterView';
import { judge } from '../../judge/judge';
import { trim } from '../../model/trim';
import { builtIn } from '../../packs';
import { diagnoseInput } from '../diagnoseInput';
import { registryFor } from '../registryFor';
import { tryCheck } from '../tryCheck';
import { conditionCheck } from './conditionCheck';

const RULE = {
  id: 'backup',
  apiVersion: 'example.com/v1',
  kind: 'Backup',
  graceSeconds: 900,
  severity: 'warning',
};
const FAILED = "status.phase == 'Failed'";
const READY =
  "status.conditions.exists(c, c.type == 'Ready' && c.status == 'True')";
const MONTH = 30 * 24 * 60;

const backup = (name, body) => object('example.com/v1', 'Backup', name, body);
const failed = (name = 'shop/nightly', spec = {}) =>
  backup(name, { spec, status: { phase: 'Failed', message: 'disk full' } });
const judgeBy = (rule, ...objects) =>
  judgeObjects(cluster(objects), {
    extraChecks: [conditionCheck({ ...RULE, ...rule })],
  });
const find = (rule, ...objects) =>
  tryCheck({ ...RULE, ...rule }, objects, new Date(NOW));

it('finds phase: Failed, and quotes the object', () => {
  const well = backup('shop/weekly', { status: { phase: 'Completed' } });
  expect(judgeBy({ failed: FAILED }, failed(), well)).toMatchObject({
    status: 'warning',
    partial: false,
    incidents: [
      {
        check: 'backup',
        explanation:
          'Backup shop/nightly has failed (status.phase: Failed): “disk full”',
      },
    ],
  });
});

it.each([
  [MONTH, 'warning'],
  [5, 'healthy'],
])('dates Ready=Unknown of %i minutes by its condition', (minutes, status) => {
  const conditions = [
    condition('Synced', 'True', MONTH),
    condition('Ready', 'Unknown', minutes),
  ];
  expect(
    judgeBy({ current: READY }, backup('shop/a', { status: { conditions } }))
      .status,
  ).toBe(status);
});

it.each([
  [
    condition('Ready', 'False', MONTH),
    condition('Synced', 'True', 5),
    'warning',
  ],
  [
    condition('Ready', 'False', 5),
    condition('Paused', 'False', MONTH),
    'healthy',
  ],
])('dates a fault by %j, and not by %j', (bad, other, status) => {
  const current = `${READY} && status.conditions.exists(c, c.type == '${other.type}')`;
  const item = backup('shop/a', { status: { conditions: [bad, other] } });
  expect(judgeBy({ current }, item).status).toBe(status);
});

it('sees every one of many conditions', () => {
  const conditions = Array.from({ length: 60 }, (_, index) =>
    condition(`Part${index}Degraded`, index < 59 ? 'False' : 'True', MONTH),
  );
  const rule = { condition: 'Part59Degraded', status: 'True' };
  expect(
    judgeBy(rule, backup('shop/a', { status: { conditions } })).status,
  ).toBe('warning');
});

it('takes a time with a fraction of a millisecond', () => {
  const rule = { ...RULE, failed: "now > timestamp('2020-01-01T00:00:00Z')" };
  const options = { extraChecks: [conditionCheck(rule)] };
  const state = stateOf(cluster([failed()]), trim, options);
  expect(judge(state, NOW + 0.29, options).incidents).toMatchObject([
    { title: 'Backup shop/nightly has failed' },
  ]);
});

it.each([
  ["status.log.contains('FATAL')", { log: `${'ok '.repeat(1000)}FATAL` }],
  ["status.token == 'Expired'", { token: 'Expired' }],
])(
  'does not call it well that %s is false of an altered text',
  (rule, status) => {
    expect(
      judgeBy({ failed: rule }, backup('shop/a', { status })),
    ).toMatchObject({
      partial: true,
      incidents: [{ title: 'Backup shop/a cannot be judged by backup' }],
    });
  },
);

it.each([
  ["now - timestamp(status.at) > duration('1d')", /duration/],
  ["status.phase.matches('(')", /regexp/],
])('refuses the constant in %s', (expression, error) => {
  expect(() => conditionCheck({ ...RULE, failed: expression })).toThrow(error);
});

describe('the general check', () => {
  const checksOf = ({ incidents }) => incidents.map(each => each.check).sort();
  const diagnose = (rule, item, checks?) =>
    diagnoseInput(
      {
        name: 'a.json',
        stream: Readable.from([Buffer.from(JSON.stringify(item))]),
      },
      { extraChecks: [conditionCheck({ ...RULE, ...rule })], checks, now: NOW },
    );

  it.each([
    ['is outside the namespaces', { failed: FAILED, namespaces: ['shop'] }],
    ['lacks the condition', { condition: 'Ready' }],
    ['fails the expression', { failed: "status.phaze == 'Failed'" }],
    [
      'has a rule that is off',
      { failed: FAILED },
      { backup: { enabled: false } },
    ],
    ['has a rule for a misspelt kind', { failed: FAILED, kind: 'Backups' }],
  ])('judges an object that %s', async (...[, rule, checks]) => {
    const health = await diagnose(rule, failed('kube-system/a'), checks);
    expect(health.status).toBe('warning');
    expect(checksOf(health)).toContain('resource-unwell');
  });

  it('leaves an object alone that a rule finds well', async () => {
    const health = await diagnose({ failed: 'false' }, failed('kube-system/a'));
    expect(health).toMatchObject({ status: 'healthy', incidents: [] });
  });

  it('names the kind that was probably meant', async () => {
    const { unchecked } = await diagnose(
      { failed: FAILED, kind: 'Backups' },
      failed(),
    );
    expect(JSON.stringify(unchecked)).toContain('none of Backups.example.com');
  });

  it('calls a file unknown whose object nothing can judge', async () => {
    const item = backup('shop/a', { status: { size: 1 } });
    const stalled = { condition: 'Stalled', status: 'True' };
    expect((await diagnose(stalled, item)).status).toBe('healthy');
    expect(await diagnose({ current: READY }, item)).toMatchObject({
      status: 'unknown',
      error: expect.stringContaining('nothing to judge'),
    });
  });
});

it('gives a new object its grace period', () => {
  const fresh = failed();
  fresh.metadata.creationTimestamp = new Date(NOW - 60_000).toISOString();
  expect(judgeBy({ failed: FAILED }, fresh).incidents).toEqual([]);
});

it.each([
  ['status.ready + 1 < spec.replicas', true],
  ['status.ratio > 1', false],
  ["'daily' in [spec.schedule] && 'ratio' in status", true],
  ["'Backup' in [kind] && 'TOP' in [self.extra]", true],
  ["status.runs.filter(r, r.result == 'bad').size() == 1", true],
  ["status.runs.filter(r, r.result == 'bad')[0].id == 2", true],
  ['status.runs.map(r, r.id).exists_one(id, id == 2)', true],
  ['status.runs.all(r, has(r.note))', false],
  ['size(spec.wanted) == 2 && size(spec.schedule) == 5', true],
  ['spec.wanted == status.applied', false],
  ["spec.wanted.exists(key, spec.wanted[key] == 'y')", true],
  ["'a' in spec.wanted && 'example.com/tier' in metadata.annotations", true],
  ["metadata.annotations['example.com/tier'].matches('^go.d$')", true],
  ["(spec.replicas > 1 ? spec.wanted : status.applied).b == 'y'", true],
  ["now - timestamp(status.lastRun) > duration('24h')", true],
  [
    "self.extra.lowerAscii() == 'top' && has(self.status) && kind == 'Backup'",
    true,
  ],
  ['has(status.missing) && status.missing', false],
])('gives %s on the trimmed object', (source, expected) => {
  const whole = backup('shop/a', {
    extra: 'TOP',
    spec: { replicas: 3, schedule: 'daily', wanted: { a: 'x', b: 'y' } },
    status: {
      ready: 1,
      ratio: 0.5,
      lastRun: '2020-01-01T00:00:00Z',
      applied: { a: 'x', b: 'z' },
      runs: [
        { id: 1, result: 'good', note: '' },
        { id: 2, result: 'bad' },
      ],
    },
  });
  whole.metadata.annotations = { 'example.com/tier': 'gold' };
  expect(find({ failed: source }, whole).length > 0).toBe(expected);
});

it('keeps only what is named, masked, and the same when trimmed again', () => {
  const extraChecks = [
    conditionCheck({
      ...RULE,
      failed:
        "spec.env.exists(e, e.name == 'A') && size(spec.args) > 0 && 'url' in spec && spec.url != spec.password",
    }),
  ];
  const kind = registryFor({ extraChecks }).find('Backup');
  const kept = trim(
    kind,
    failed('shop/a', {
      env: [{ name: 'A', value: 'hunter2' }],
      args: ['hunter2'],
      url: 'postgres://app:hunter2@db/shop',
      password: 'hunter2',
      other: 'hunter2',
    }),
  );
  expect(kept.declared.fields.spec).toEqual({
    env: [{ name: 'A' }],
    args: ['*******'],
    url: 'postgres://app:[masked]@db/shop',
    password: '[masked]',
  });
  expect(trim(kind, JSON.parse(JSON.stringify(kept)))).toEqual(kept);
});

describe('an expression that fails on an object', () => {
  const list = Array.from({ length: 200 }, (_, index) => index);
  const doubling = `['ab']${'.map(s, s + s)'.repeat(40)}[0] == 'x' || true`;

  it.each([
    ['spec.paused', {}, 'paused'],
    ['spec.list', { list }, 'neither true nor false'],
    [
      'spec.list.all(a, spec.list.all(b, spec.list.all(c, true)))',
      { list },
      'cost limit',
    ],
    [doubling, {}, 'cost limit'],
    ['-1 in spec.list', { list: Array(5000).fill(0) }, 'not within 16384'],
  ])('is named: %s', (source, spec, error) => {
    const verdict = judgeBy({ failed: source }, failed('shop/nightly', spec));
    expect(verdict).toMatchObject({
      partial: true,
      unchecked: [
        {
          subject: 'Check backup',
          reason: expect.not.stringContaining('nightly'),
        },
      ],
      incidents: [
        { check: 'resource-unwell' },
        { severity: 'info', explanation: expect.stringContaining(error) },
      ],
    });
  });

  it('hides no fault of another object, and fails a test', () => {
    const objects = [backup('shop/a', {}), failed()];
    expect(judgeBy({ failed: FAILED }, ...objects).status).toBe('warning');
    expect(() => find({ failed: FAILED }, ...objects)).toThrow('shop/a');
  });
});

it.each([[['shop', 'pay-eu']], [['shop', 'pay-*']]])(
  'keeps to %j, with its own title',
  namespaces => {
    const title = 'Backup {{name}} in {{ namespace }} is {{ status.phase }}';
    const objects = ['pay-eu/a', 'shop/b', 'test/c'].map(each => failed(each));
    expect(
      find({ failed: FAILED, namespaces, title }, ...objects)
        .map(each => each.title)
        .sort(),
    ).toEqual(['Backup a in pay-eu is Failed', 'Backup b in shop is Failed']);
  },
);

it('joins the incident of what it depends on', () => {
  const dependsOn = [{ kind: 'Deployment', name: '{{ spec.agent }}' }];
  const { incidents } = judgeBy(
    { failed: FAILED, dependsOn },
    failed('shop/nightly', { agent: 'cart' }),
    app('shop/cart', [is.crashing(40)]),
  );
  expect(incidents).toMatchObject([
    { check: 'pod-crashing', severity: 'warning' },
  ]);
});

it('names its kind if a dump shows the add-on, and holds none of that', async () => {
  const items = cluster([
    object('apiregistration.k8s.io/v1', 'APIService', 'v1.example.com'),
  ]);
  const stream = Readable.from([
    Buffer.from(JSON.stringify({ kind: 'List', items })),
  ]);
  const extraChecks = [conditionCheck({ ...RULE, failed: FAILED })];
  const { unchecked } = await diagnoseInput(
    { name: 'dump', stream },
    { extraChecks },
  );
  expect(unchecked).toMatchObject([{ subject: 'Backup (example.com)' }]);
});

describe('on a kind that a pack reads', () => {
  const CERTIFICATE = { apiVersion: 'cert-manager.io/v1', kind: 'Certificate' };
  const certificate = ready =>
    object('cert-manager.io/v1', 'Certificate', 'kube-system/web', {
      spec: { privateKey: { size: 1024 } },
      status: {
        conditions: [condition('Ready', ready, MONTH, 'Failed', 'no')],
      },
    });
  const weak = { ...CERTIFICATE, failed: 'spec.privateKey.size < 2048' };

  it('sees fields that the pack drops', () => {
    expect(judgeBy(weak, certificate('True')).incidents).toMatchObject([
      { check: 'backup' },
    ]);
  });

  it("keeps them when the pack's own look-up fetches the object", () => {
    const extraChecks = [conditionCheck({ ...RULE, ...weak })];
    const view = new ClusterView(stateOf([], trim, { extraChecks }), NOW);
    view.get(builtIn.find('Certificate'), 'web', 'shop');
    expect(
      trim(view.queries[0].kind, certificate('True')).declared.fields.spec,
    ).toEqual({
      privateKey: { size: 1024 },
    });
  });

  it("does not hide the pack's finding when it fails on the object", () => {
    const [alone] = judgeObjects(cluster([certificate('False')])).incidents;
    expect(
      judgeBy({ ...CERTIFICATE, failed: 'spec.missing' }, certificate('False'))
        .incidents,
    ).toMatchObject([{ check: alone.check, severity: alone.severity }]);
  });

  it("makes one incident with the pack's finding", () => {
    expect(
      judgeObjects(cluster([certificate('False')])).incidents,
    ).toHaveLength(1);
    expect(
      judgeBy({ ...CERTIFICATE, condition: 'Ready' }, certificate('False'))
        .incidents,
    ).toMatchObject([{ check: 'backup', runbookId: 'backup' }]);
  });
});
