import { cluster, judgeObjects, stateOf } from '../__testUtils__/judgeObjects';
import {
  ago,
  app,
  clusterOperator,
  condition,
  cordoned,
  csv,
  is,
  lease,
  node,
  NOW,
  object,
  service,
  webhook,
} from '../__testUtils__/objects';
import { toMarkdown } from '../report/toMarkdown';
import { toText } from '../report/toText';
import { toClusterHealth } from '../monitor/clusterHealth';
import { judge } from './judge';

const DAY = 86_400_000;
const kubelets = (...versions) =>
  ['node-a', 'node-b', 'node-c'].map((name, index) => {
    const [each, itsLease] = node(name);
    each.status.nodeInfo = { kubeletVersion: versions[index] ?? versions[0] };
    return [each, itsLease];
  });
const api = name => object('apiregistration.k8s.io/v1', 'APIService', name);
const budget = (status, spec = {}) =>
  object('policy/v1', 'PodDisruptionBudget', 'shop/till', {
    spec,
    status: { disruptionsAllowed: 0, ...status },
  });
const hooks = kind => object('admissionregistration.k8s.io/v1', kind, 'none');
const quiet = [
  kubelets('v1.31.2'),
  api('v1.apps'),
  budget({ disruptionsAllowed: 1 }),
  hooks('ValidatingWebhookConfiguration'),
  hooks('MutatingWebhookConfiguration'),
];
const verdictOf = (objects, { probes = {}, ...options } = {}) =>
  judgeObjects(cluster([...quiet, ...objects]), {
    probes: { version: 'v1.31.2', ...probes },
    ...options,
  });
const upgradeOf = (objects, probes?) =>
  verdictOf(objects, { probes }).outlook.upgrade;
const named = ({ blockers }) =>
  blockers.map(each => `${each.check} ${each.object.name}`);

it.each([
  [0.01, 0.03, 0],
  [0.039, 0.001, 1],
  [10, 20, 1],
])(
  'of a token %d days old with %d to go, lists %d expiries',
  (old, left, count) => {
    const credential = {
      type: 'token',
      notBefore: NOW - old * DAY,
      notAfter: NOW + left * DAY,
    };
    const { expiries } = verdictOf([], { probes: { credential } }).outlook;
    expect(expiries).toHaveLength(count);
  },
);

describe('facts', () => {
  it.each([
    ['v1.31.2', 'Kubernetes'],
    ['v1.31.2-eks-7f9249a', 'EKS'],
    ['v1.31.2+k3s1', 'k3s'],
  ])('know %s as %s', (version, distribution) => {
    expect(
      verdictOf([node('down', { silent: 10 })], { probes: { version } }).facts,
    ).toEqual({ version, distribution, nodes: { ready: 3, total: 4 } });
  });

  it("take a file's version from its kubelets, and say so", () => {
    const { facts, outlook } = verdictOf([kubelets('v1.9.1', 'v1.10.0')], {
      probes: { version: undefined },
    });
    expect(facts.version).toBe('v1.10.0');
    expect(outlook.upgrade).toMatchObject({ target: '1.11', state: 'unknown' });
  });

  it("take it from the API server's pod, where that is ahead", () => {
    const pod = object('v1', 'Pod', 'kube-system/kube-apiserver-node-a', {
      metadata: { labels: { component: 'kube-apiserver' } },
      spec: { containers: [{ image: 'example.com/kube-apiserver:v1.32.1' }] },
    });
    const probes = { version: undefined };
    expect(verdictOf([pod], { probes }).facts.version).toBe('v1.32.1');
  });
});

describe('an upgrade', () => {
  it.each([
    ['v1.31.0', 'v1.29.9', 'ready'],
    ['v1.31.0', 'v1.28.0', 'blocked'],
    ['v1.27.0', 'v1.25.0', 'ready'],
    ['v1.26.0', 'v1.24.0', 'blocked'],
    ['v1.25.0', 'v1.24.0', 'ready'],
  ])('from %s with kubelets at %s is %s', (version, kubelet, state) => {
    expect(upgradeOf([kubelets(kubelet)], { version }).state).toBe(state);
  });

  it('is blocked until the whole control plane has had the last', () => {
    const nodes = kubelets('v1.31.2', 'v1.30.9', 'v1.31.0');
    expect(upgradeOf([nodes]).state).toBe('ready');
    for (const [each] of nodes)
      each.metadata.labels = { 'node-role.kubernetes.io/control-plane': '' };
    expect(named(upgradeOf([nodes]))).toEqual(['kubelet-version-skew node-b']);
  });

  it.each([
    [{ app: 'web' }, 'shop', ['a', 'b']],
    [{ app: 'web', tier: 'front' }, 'shop', ['b']],
    [{}, 'shop', ['a']],
    [{ app: 'db' }, 'shop', []],
    [{ app: 'web' }, 'bank', []],
  ])(
    "with a second budget for %j in %s, beside shop's for its web app, is blocked by %j",
    (labels, namespace, names) => {
      const over = (id, matchLabels) =>
        object('policy/v1', 'PodDisruptionBudget', id, {
          spec: { selector: { matchLabels } },
          status: { disruptionsAllowed: 1, expectedPods: 2 },
        });
      const { blockers } = upgradeOf([
        over('shop/a', { app: 'web' }),
        over(`${namespace}/b`, labels),
      ]);
      expect(blockers.map(each => each.object.name)).toEqual(names);
    },
  );

  const refusing = reason => ({
    expectedPods: 0,
    conditions: [{ type: 'DisruptionAllowed', status: 'False', reason }],
  });

  it.each([
    [refusing('SyncFailed'), undefined, 'blocked'],
    [refusing('InsufficientPods'), undefined, 'ready'],
    [{ expectedPods: 1, currentHealthy: 1 }, undefined, 'blocked'],
    [{ expectedPods: 2, currentHealthy: 0 }, undefined, 'blocked'],
    [{ expectedPods: 2, currentHealthy: 0 }, 'AlwaysAllow', 'ready'],
    [{ expectedPods: 0, currentHealthy: 0 }, undefined, 'ready'],
  ])('with a spent budget of %j (%s) is %s', (status, policy, state) => {
    const verdict = verdictOf([
      budget(status, { unhealthyPodEvictionPolicy: policy }),
    ]);
    expect(verdict.outlook.upgrade.state).toBe(state);
    expect(verdict.status).toBe('healthy');
  });

  it('is blocked by one replica of a webhook only if that fails closed', () => {
    const backend = service('policy/gate', true);
    expect(named(upgradeOf([backend, webhook('a', 'policy/gate')]))).toEqual([
      'webhook-single-replica a',
    ]);
    const open = webhook('a', 'policy/gate', { failurePolicy: 'Ignore' });
    expect(upgradeOf([backend, open]).state).toBe('ready');
  });

  it.each([
    ['node-a', 'blocked'],
    ['node-b', 'ready'],
  ])("with a webhook's replicas on node-a and %s is %s", (nodeName, state) => {
    const backend = service('policy/gate', true, { nodeName: 'node-a' });
    backend[1].endpoints.push({ conditions: { ready: true }, nodeName });
    expect(upgradeOf([backend, webhook('a', 'policy/gate')]).state).toBe(state);
  });

  it('waits out no grace period, but for pods that are starting', () => {
    const dying = verdictOf([
      service('policy/gate', false, { changed: 0 }),
      webhook('gate', 'policy/gate'),
      node('node-c', { silent: 2 }),
    ]);
    expect(dying.status).toBe('healthy');
    expect(named(dying.outlook.upgrade)).toEqual(
      expect.arrayContaining([
        'webhook-no-backend gate',
        'node-lease-stale node-c',
      ]),
    );
    const starting = verdictOf([
      app('kube-system/agent', [is.ready(), is.unready(1)]),
    ]);
    expect(starting.watching).toHaveLength(1);
    expect(starting.outlook.upgrade.state).toBe('ready');
  });

  it('is blocked by a dead node, and not by a certificate that is yet to end', () => {
    const serving = { notBefore: NOW - 360 * DAY, notAfter: NOW + 5 * DAY };
    const { blockers } = upgradeOf([node('node-c', { silent: 30 })], {
      certificates: { serving },
    });
    expect(blockers.map(each => each.object.name)).toEqual(['node-c']);
  });

  it('is unknown where a right is lacking, and the status stays', () => {
    const state = stateOf(cluster(quiet));
    state.probes = { version: 'v1.31.2', polled: true };
    state.cover({
      kind: 'PodDisruptionBudget',
      group: 'policy',
      state: 'forbidden',
    });
    expect(judge(state, NOW)).toMatchObject({
      status: 'healthy',
      outlook: {
        upgrade: {
          state: 'unknown',
          unchecked: expect.arrayContaining([
            expect.stringMatching(/^PodDisruptionBudgets: .*rbac.yaml/),
          ]),
        },
      },
    });
  });

  it('lists the first of many blockers, unless their check is off', () => {
    const many = Array.from({ length: 25 }, (_, index) => ({
      ...budget({ currentHealthy: 1 }),
      metadata: { namespace: 'shop', name: `till-${index}` },
    }));
    const { blockers, blockerCount } = upgradeOf(many);
    expect([blockers.length, blockerCount]).toEqual([20, 25]);
    const checks = { 'budget-allows-no-eviction': { enabled: false } };
    expect(verdictOf(many, { checks }).outlook.upgrade.state).toBe('ready');
  });

  describe('with an API that is not stable', () => {
    const name = 'flowschemas.v1beta3.flowcontrol.apiserver.k8s.io';
    const beta = api('v1beta3.flowcontrol.apiserver.k8s.io');
    const server = id => {
      const each = lease(`kube-system/apiserver-${id}`, id, 0);
      each.metadata.labels = {
        'apiserver.kubernetes.io/identity': 'kube-apiserver',
      };
      return each;
    };
    const called = (removedIn, days) => [
      { name, removedIn, calledAt: NOW - days * DAY },
    ];

    it.each([
      ['no metrics', 1, undefined, [], 'unknown'],
      ['a server that has just started', 1, 0.1, [], 'unknown'],
      ['several servers', 2, 9, [], 'unknown'],
      ['one server that saw no call for days', 1, 9, [], 'ready'],
      ['a call before a restart', 1, 0.1, called('1.32', 0.5), 'blocked'],
      ['calls that have ended', 1, 9, called('1.32', 2), 'ready'],
      ['a later removal', 1, 9, called('1.33', 0), 'ready'],
    ])('and %s', (_, servers, upDays, deprecatedApis, state) => {
      const metricsSince = upDays && NOW - upDays * DAY;
      const leases = ['a', 'b'].slice(0, servers).map(server);
      expect(
        upgradeOf([beta, leases], { metricsSince, deprecatedApis }).state,
      ).toBe(state);
    });

    it("names the caller from a count, and overlooks Kubernetes' own sweeps", () => {
      const count = username =>
        object('apiserver.openshift.io/v1', 'APIRequestCount', name, {
          status: {
            removedInRelease: '1.32',
            requestCount: 4,
            last24h: [
              {
                byNode: [
                  { byUser: [{ username, userAgent: 'tool/2 (linux)' }] },
                ],
              },
            ],
          },
        });
      const probes = { deprecatedApis: called('1.32', 0) };
      expect(upgradeOf([beta, count('ci')], probes).blockers).toMatchObject([
        { message: expect.stringContaining('by ci (tool/2)') },
      ]);
      expect(
        upgradeOf([beta, count('system:kube-controller-manager')], probes)
          .state,
      ).toBe('ready');
    });
  });

  describe('of OpenShift', () => {
    const version = (...history) =>
      object('config.openshift.io/v1', 'ClusterVersion', 'version', {
        status: { history },
      });
    const at49 = version({ state: 'Completed', version: '4.9.3' });
    const operator = value =>
      csv('operators/cache.v1', [['Succeeded', 90]], {
        metadata: {
          annotations: {
            'operatorframework.io/properties': `{"properties":[{"type":"olm.package","value":{"version":"1"}},{"type":"olm.maxOpenShiftVersion","value":${value}}]}`,
          },
        },
      });

    it('goes by the last version that was completed', () => {
      const { facts, outlook } = verdictOf([
        version(
          { state: 'Partial', version: '4.18.1', startedTime: ago(5) },
          { state: 'Completed', version: '4.17.9' },
        ),
        clusterOperator('storage', condition('Upgradeable', 'False', 90)),
      ]);
      expect(facts).toMatchObject({
        distribution: 'OpenShift',
        version: '4.17.9',
        kubernetesVersion: 'v1.31.2',
      });
      expect(outlook.upgrade.target).toBe('4.18');
      expect(named(outlook.upgrade)).toEqual([
        'not-upgradeable storage',
        'update-under-way version',
      ]);
    });

    it('waits for a pool that is still updating', () => {
      const pool = object(
        'machineconfiguration.openshift.io/v1',
        'MachineConfigPool',
        'worker',
        { status: { conditions: [condition('Updating', 'True', 5)] } },
      );
      expect(named(upgradeOf([at49, pool]))).toEqual([
        'update-under-way worker',
      ]);
    });

    it('is unknown where only its APIs show that it is OpenShift', () => {
      expect(upgradeOf([api('v1.config.openshift.io')])).toMatchObject({
        state: 'unknown',
        unchecked: expect.arrayContaining([
          expect.stringContaining('ClusterOperators'),
        ]),
      });
    });

    it.each([
      ['"4.9"', 1],
      ['"4.10"', 0],
      ['4.10', 0],
      ['"5.0"', 0],
      ['"4.10.1"', 1],
      ['""', 1],
    ])('with an operator for up to %s has %i blockers', (value, count) => {
      expect(upgradeOf([at49, operator(value)]).blockerCount).toBe(count);
      expect(upgradeOf([operator(value)]).blockerCount).toBe(0);
    });

    it("lets an override lift an operator's hold", () => {
      const held = overrides =>
        object(
          'operators.coreos.com/v2',
          'OperatorCondition',
          'operators/cache.v1',
          {
            spec: {
              overrides,
              conditions: [condition('Upgradeable', 'False', 5)],
            },
          },
        );
      expect(upgradeOf([held([])]).blockerCount).toBe(1);
      expect(
        upgradeOf([held([condition('Upgradeable', 'True', 1)])]).blockerCount,
      ).toBe(0);
    });
  });
});

describe('readiness for workloads', () => {
  const dns = ready => service('kube-system/kube-dns', ready);
  const readinessOf = objects =>
    verdictOf(objects, { readiness: true }).readiness;

  it('is judged only when asked', () => {
    expect(verdictOf([]).readiness).toBeUndefined();
    expect(readinessOf([dns(true)])).toMatchObject({ state: 'ready' });
  });

  it('takes DNS and a node that is open', () => {
    const closed = ['a', 'b', 'c'].map(id =>
      node(`node-${id}`, { spec: cordoned(5) }),
    );
    expect(named(readinessOf([dns(false), closed])).sort()).toEqual([
      'dns-not-serving kube-dns',
      'no-schedulable-node nodes',
    ]);
  });

  it('takes a started DNS pod for the work of a control plane without leases', () => {
    const withPod = status => {
      const objects = cluster([
        dns(true),
        app('kube-system/kube-dns', [status]),
      ]);
      return judgeObjects(
        objects.filter(
          each =>
            each.kind !== 'Lease' || each.metadata.namespace !== 'kube-system',
        ),
        { readiness: true },
      ).readiness;
    };
    const placed = is.ready();
    placed.conditions.push(condition('PodScheduled', 'True', 90));
    expect(withPod(placed).state).toBe('ready');
    expect(named(withPod(is.ready()))).toContain(
      'control-plane-incomplete kube-scheduler',
    );
  });

  it('waits out no grace period', () => {
    const verdict = verdictOf(
      [
        dns(true),
        service('policy/gate', false, { changed: 0 }),
        webhook('gate', 'policy/gate'),
      ],
      { readiness: true },
    );
    expect(verdict.status).toBe('healthy');
    expect(named(verdict.readiness)).toEqual(['webhook-no-backend gate']);
  });
});

it('is in the text and the Markdown', () => {
  const verdict = verdictOf([
    budget({ currentHealthy: 1, desiredHealthy: 1 }),
    csv('operators/cache.v1', [['Succeeded', 90]], {
      spec: { webhookdefinitions: [{}] },
      status: { certsRotateAt: '2026-03-09T00:00:00Z' },
    }),
  ]);
  for (const render of [toText, toMarkdown]) {
    expect(render(toClusterHealth('prod', verdict, NOW))).toMatch(
      /Kubernetes v1.31.2, 3 of 3 nodes ready[^]*2026-03-10 00:00 UTC: OLM's serving certificate[^]*Upgrade to 1.32 \(blocked\)[^]*shop\/till allows no eviction/,
    );
  }
});
