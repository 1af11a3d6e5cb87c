import fc from 'fast-check';
import {
  cluster,
  headlines,
  judgeObjects,
  stateOf,
} from '../__testUtils__/judgeObjects';
import {
  apiService,
  app,
  condition,
  csr,
  csv,
  is,
  node,
  NOW,
  olm,
  podName,
  subscription,
  warning,
  webhook,
} from '../__testUtils__/objects';
import { ClusterState } from '../core/ClusterState';
import { ref } from '../core/refs';
import { MINUTE } from '../core/time';
import { CustomResourceDefinition, Service } from '../model/kinds/apiServer';
import { DaemonSet, Pod } from '../model/kinds/workloads';
import { builtIn } from '../packs';
import { judge } from './judge';

const pendingFor = age =>
  cluster([csr('first', 'kubelet-serving', 'system:node:node-a', age)]);

/** A check that finds each of these things wrong: `{ a: ['b'] }` is "a, which depends on b". */
function faults(graph, extra = {}) {
  const findings = Object.entries(graph).map(([name, needs]) => ({
    object: ref('Thing', name),
    severity: 'warning',
    title: name,
    explanation: name,
    evidence: [],
    since: NOW - MINUTE,
    dependsOn: needs.map(each => ref('Thing', each)),
    ...extra[name],
  }));
  return {
    extraChecks: [
      {
        id: 'thing',
        subject: 'workloads',
        graceSeconds: 0,
        run: () => findings,
      },
    ],
  };
}

const trees = (graph, extra?) =>
  judgeObjects([], faults(graph, extra))
    .incidents.map(each =>
      [
        each.cause.name,
        ...each.symptoms.map(
          symptom => `${symptom.object.name}<${symptom.causedBy.name}`,
        ),
      ].join(' '),
    )
    .sort();

describe('correlation', () => {
  it('follows a chain, and keeps unrelated faults apart', () => {
    expect(trees({ a: ['b'], b: ['c'], c: [], d: ['well'] })).toEqual([
      'c b<c a<b',
      'd',
    ]);
  });

  it('blames the member of a cycle that can break it', () => {
    expect(
      trees({ a: ['b'], b: ['c'], c: ['a'] }, { b: { role: 'root' } }),
    ).toEqual(['b a<b c<a']);
  });

  it('prefers a cause outside a cycle', () => {
    expect(
      trees({ a: ['b'], b: ['a', 'c'], c: [] }, { a: { role: 'root' } }),
    ).toEqual(['c b<c a<b']);
  });

  it('gives a symptom of two faults to the likelier, and reports both', () => {
    expect(trees({ a: ['c', 'b'], b: [], c: [] })).toEqual(['b', 'c a<c']);
  });

  it('puts every finding of any graph in exactly one incident', () => {
    const names = [...'abcdefgh'];
    const graphs = fc.record(
      Object.fromEntries(
        names.map(name => [name, fc.subarray(names, { maxLength: 3 })]),
      ),
    );
    fc.assert(
      fc.property(graphs, graph => {
        expect(
          trees(graph)
            .flatMap(tree => tree.split(' ').map(each => each[0]))
            .sort(),
        ).toEqual(names);
      }),
      { seed: 7, numRuns: 300 },
    );
  });

  it("keeps within the report's limits", () => {
    const many = Array.from({ length: 80 }, (_, i) => `symptom-${i}`);
    const wordy = name => ({
      title: name.repeat(60),
      explanation: 'x'.repeat(2000),
      evidence: [{ text: name }],
    });
    const options = faults(
      { root: [], ...Object.fromEntries(many.map(name => [name, ['root']])) },
      Object.fromEntries(['root', ...many].map(name => [name, wordy(name)])),
    );
    const [incident] = judgeObjects([], options).incidents;

    expect(incident).toMatchObject({
      symptomCount: 80,
      symptoms: { length: 50 },
      evidence: { length: 20 },
    });
    expect(incident.explanation.length).toBeLessThanOrEqual(800);
  });

  it('keeps an id when a pod is replaced, and a fingerprint when the cause moves', () => {
    const failed = csv('operators/cache.v1.0.0', [
      ['Failed', 30, 'ComponentUnhealthy'],
    ]);
    const [alone] = judgeObjects(cluster([failed])).incidents;
    const [first] = judgeObjects(
      cluster([failed, app('operators/cache', [is.crashing(30)])]),
    ).incidents;
    const [second] = judgeObjects(
      cluster([failed, app('operators/cache', [is.ready(), is.crashing(30)])]),
    ).incidents;

    expect(second.cause.name).not.toBe(first.cause.name);
    expect(second.id).toBe(first.id);
    expect(first.fingerprints).toContain(alone.fingerprints[0]);
  });
});

describe('settings', () => {
  it.each([
    [{}, 5, []],
    [{ graceSeconds: 60 }, 5, ['warning']],
    [{ severity: 'critical' }, 30, ['critical']],
    [{ severity: 'info' }, 30, ['info']],
    [{ enabled: false }, 30, []],
  ])('%j on a request of %i minutes gives %j', (settings, age, severities) => {
    const { incidents } = judgeObjects(pendingFor(age), {
      checks: { 'csr-pending': settings },
    });
    expect(incidents.map(each => each.severity)).toEqual(severities);
  });

  it('counts configured namespaces as the platform', () => {
    const objects = cluster([app('mesh-system/gateway', [is.crashing(30)])]);
    expect(judgeObjects(objects).status).toBe('healthy');
    expect(
      judgeObjects(objects, { platformNamespaces: ['mesh-*'] }).status,
    ).toBe('warning');
  });
});

describe('time', () => {
  it('says when a grace period runs out', () => {
    expect(judgeObjects(pendingFor(5)).nextAt).toBe(NOW + 10 * MINUTE);
  });

  it('dates a fault that has no date from when a watcher first saw it', () => {
    const state = stateOf(cluster([webhook('policy', 'tools/gone')]));
    state.firstSeen = new Map();
    const first = judge(state, NOW);
    state.firstSeen = first.firstSeen;
    const later = judge(state, first.nextAt, {
      checks: {
        'node-lease-stale': { enabled: false },
        'node-leases-all-stale': { enabled: false },
        'leader-lease-expired': { enabled: false },
      },
    });

    expect(first.incidents).toEqual([]);
    expect(later.incidents).toMatchObject([
      { check: 'webhook-no-backend', since: new Date(NOW).toISOString() },
    ]);
  });

  it.each([
    [
      'Events that name it',
      warning(
        'Job',
        'shop/report',
        'FailedCreate',
        'failed calling webhook "policy.example.com"',
        { from: 20 },
      ),
      20,
    ],
    [
      'what it has broken',
      apiService(
        'usage.example.com',
        'tools/gone',
        condition('Available', 'False', 8),
      ),
      8,
    ],
  ])('dates a fault by %s, live as from a file', (_name, proof, age) => {
    const state = stateOf(cluster([webhook('policy', 'tools/gone'), proof]));
    const expected = [
      {
        check: 'webhook-no-backend',
        since: new Date(NOW - age * MINUTE).toISOString(),
      },
    ];
    const options = {
      checks: { 'apiservice-unavailable': { graceSeconds: 900 } },
    };
    state.firstSeen = new Map();

    expect(judge(state, NOW, options).incidents).toMatchObject(expected);
    state.firstSeen = undefined;
    expect(judge(state, NOW, options).incidents).toMatchObject(expected);
  });

  it('sees a leader flap from the handovers that a watcher counted', () => {
    const state = stateOf(cluster([]));
    state.leaseHandovers.set(
      'kube-system/kube-scheduler',
      [20, 16, 12, 8, 4].map(age => NOW - age * MINUTE),
    );
    expect(headlines(judge(state, NOW))).toEqual([
      'warning leader-lease-flapping Lease kube-system/kube-scheduler',
    ]);
  });
});

describe('runbook values', () => {
  it("name a failed plan's own CSV for deletion, not a sound one beside it", () => {
    const names = ['cache.v1.0.0', 'queue.v1.0.0'];
    const { incidents } = judgeObjects(
      cluster([
        olm('InstallPlan', 'operators/install', {
          spec: { clusterServiceVersionNames: names },
          status: {
            phase: 'Failed',
            conditions: [condition('Installed', 'False', 30)],
          },
        }),
        csv('operators/cache.v1.0.0', [['Succeeded', 30]]),
        csv('operators/queue.v1.0.0', [['Pending', 30]]),
        names.map(name =>
          subscription(`operators/${name.split('.')[0]}`, {
            currentCSV: name,
            installedCSV: name,
            installPlanRef: { name: 'install' },
          }),
        ),
      ]),
    );
    expect(incidents).toMatchObject([
      { runbookValues: { csv: 'queue.v1.0.0', subscription: 'queue' } },
    ]);
  });
});

describe('what was not read', () => {
  const UNCONVERTED =
    'conversion webhook for example.com/v1, Kind=Store failed: EOF';
  const STORES = {
    kind: CustomResourceDefinition,
    name: 'stores.example.com',
  };

  it('is asked for, and not taken for missing', () => {
    const verdict = judge(stateOf([webhook('policy', 'tools/gone')]), NOW);

    expect(verdict.incidents).toEqual([]);
    expect(verdict.queries).toContainEqual({
      kind: Service,
      namespace: 'tools',
      name: 'gone',
    });
  });

  it("is asked for within a bound, however many applications' pods fail", () => {
    const events = Array.from({ length: 200 }, (_, i) =>
      warning('Pod', `shop-${i}/${podName('cart')}`, 'BackOff', 'crash'),
    );
    const verdict = judge(stateOf(events), NOW);

    expect(verdict.queries.filter(query => query.kind === Pod)).toHaveLength(
      20,
    );
    expect(verdict.status).toBe('healthy');
  });

  it.each([
    [
      "a refused platform workload, before many tenants'",
      [...Array.from({ length: 20 }, (_, i) => `app-${i}`), 'kube-system'].map(
        space =>
          warning('DaemonSet', `${space}/agent`, 'FailedCreate', 'quota', {
            apiVersion: 'apps/v1',
          }),
      ),
      { kind: DaemonSet, namespace: 'kube-system', name: 'agent' },
    ],
    [
      'a CRD that one warning could not convert',
      [
        warning('Widget', 'shop/one', 'SyncFailed', UNCONVERTED, {
          count: 1,
          from: 1,
        }),
      ],
      STORES,
    ],
    [
      'a CRD that a plan could not convert',
      [
        olm('InstallPlan', 'operators/install', {
          status: { phase: 'Failed', message: UNCONVERTED },
        }),
      ],
      STORES,
    ],
    [
      'every CRD, if the name of one that fails cannot be guessed',
      [warning('Widget', 'shop/one', 'SyncFailed', UNCONVERTED)],
      { kind: CustomResourceDefinition },
    ],
  ])('includes %s', (_name, objects, query) => {
    const state = stateOf(objects);
    state.markRead(STORES);
    expect(judge(state, NOW).queries).toContainEqual(query);
  });

  it('includes no CRD of a healthy cluster', () => {
    const kinds = judgeObjects(cluster([])).queries.map(each => each.kind);
    expect(kinds).not.toContain(CustomResourceDefinition);
  });

  it.each([
    ['Lease', 'forbidden', 'unknown', true],
    ['Event', 'failed', 'unknown', true],
    ['Node', 'forbidden', 'unknown', true],
    ['Pod', 'forbidden', 'unknown', true],
    ['EndpointSlice', 'failed', 'unknown', true],
    ['Subscription', 'forbidden', 'unknown', true],
    ['NetworkPolicy', 'forbidden', 'healthy', true],
    ['/metrics', 'forbidden', 'healthy', true],
    ['ClusterServiceVersion', 'absent', 'healthy', false],
    ['CertificateSigningRequest', 'not-collected', 'healthy', true],
  ])('%s %s gives %s', (kind, covered, status, partial) => {
    const state = stateOf(cluster([]));
    state.cover({ kind, group: builtIn.find(kind)?.group, state: covered });
    expect(judge(state, NOW)).toMatchObject({ status, partial });
  });

  it('keeps a blind spot in sight while an incident sets the status', () => {
    const state = stateOf(cluster([node('node-b', { silent: 20 })]));
    state.cover({ kind: 'Event', state: 'forbidden' });
    const { incidents, error, blindSpot } = judge(state, NOW);
    expect(incidents).not.toEqual([]);
    expect([error, blindSpot]).toEqual([undefined, 'Could not read Event.']);
  });

  it('makes an empty state unknown', () => {
    expect(judge(new ClusterState(builtIn), NOW)).toMatchObject({
      status: 'unknown',
      error: expect.stringContaining('nothing to judge'),
    });
  });

  it('includes a check that throws, while the others run', () => {
    const objects = cluster([node('node-b', { silent: 20 })]);
    const run = () => {
      throw new Error('broken');
    };
    fc.assert(
      fc.property(
        fc.constantFrom(
          ...builtIn.checks.filter(check => check.id !== 'node-lease-stale'),
        ),
        check => {
          const spy = jest.spyOn(check, 'run').mockImplementation(run);
          const verdict = judgeObjects(objects);
          spy.mockRestore();

          expect(verdict.partial).toBe(true);
          expect(verdict.coverage).toContainEqual({
            kind: `check:${check.id}`,
            state: 'failed',
            detail: expect.stringContaining('broken'),
          });
          expect(headlines(verdict)).toEqual([
            'warning node-lease-stale Node node-b',
          ]);
        },
      ),
      { seed: 11, numRuns: 40 },
    );
  });
});
