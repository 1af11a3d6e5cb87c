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
  is,
  node,
  NOW,
  podName,
  service,
  warning,
  webhook,
} from '../__testUtils__/objects';
import { judge } from './judge';

const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));
const verdictOf = (...objects) => judgeObjects(cluster(objects));
const alarms = (...objects) =>
  headlines(verdictOf(...objects)).filter(each => !each.startsWith('info'));

const event = (
  n,
  message,
  { kind = 'Widget', by = 'widget-operator', ...rest } = {},
) => ({
  ...warning(kind, `team-${n}/item-${n}`, 'Failing', message, {
    apiVersion: 'example.com/v1',
    ...rest,
  }),
  source: { component: by },
});
const refused = n =>
  `syncing "item-${n}" of team-${n}: dial tcp 10.0.${n}.7:8200: connect: connection refused (attempt ${n})`;
const NO_METRICS =
  'unable to fetch metrics from resource metrics API: the server is currently unable to handle the request (get pods.metrics.k8s.io)';

describe('the same error of several tenants', () => {
  it('is one incident that blames the reporter, however many have it', () => {
    const verdict = verdictOf(times(300, n => event(n, refused(n))));

    expect(headlines(verdict)).toEqual([
      'warning shared-error Component widget-operator',
    ]);
    expect(verdict.incidents[0].symptomCount).toBe(300);
    expect(verdict.incidents[0].explanation).toContain('connection refused');
  });

  it("blames the reporter's workload, and a fault of that before all", () => {
    const victims = times(3, n => event(n, refused(n)));

    expect(
      alarms(victims, app('widgets/widget-operator', [is.ready()])),
    ).toEqual(['warning shared-error Deployment widgets/widget-operator']);
    expect(
      alarms(victims, app('widgets/widget-operator', [is.crashing(60)])),
    ).toEqual([
      `warning pod-crashing Pod widgets/${podName('widget-operator')}`,
    ]);
  });

  it('blames the API that it mentions', () => {
    expect(alarms(times(3, n => event(n, NO_METRICS)))).toEqual([
      'warning shared-error APIService v1beta1.metrics.k8s.io',
    ]);
  });

  it('blames each class that it names apart', () => {
    const failing = n =>
      event(
        n,
        `failed to provision with WidgetClass "${n < 9 ? 'fast' : 'slow'}": no capacity`,
      );

    expect(alarms(times(12, failing))).toEqual([
      'warning shared-error WidgetClass fast',
      'warning shared-error WidgetClass slow',
    ]);
  });

  it('blames a node only if the pods share it', () => {
    const stuck = (n, nodeName) =>
      app(
        `team-${n}/web`,
        [
          is.waiting(
            60,
            'CreateContainerError',
            'failed to create shim: disk is read-only',
          ),
        ],
        {
          spec: { nodeName },
        },
      );

    expect(alarms(times(3, n => stuck(n, 'node-b')))).toEqual([
      'warning shared-error Node node-b',
    ]);
    expect(alarms(times(9, n => stuck(n, `node-${'abc'[n % 3]}`)))).toEqual([
      'warning shared-error Component kubelet',
    ]);
  });

  it('leaves another error, and two tenants, apart', () => {
    const others = [7, 8].map(n => event(n, 'the size must be a power of two'));

    expect(
      headlines(
        verdictOf(
          times(3, n => event(n, refused(n))),
          others,
        ),
      ),
    ).toEqual([
      'info event-recurring Widget team-7/item-7',
      'info event-recurring Widget team-8/item-8',
      'warning shared-error Component widget-operator',
    ]);
  });

  it('waits until the third tenant has had it for the grace period', () => {
    expect(
      alarms(times(3, n => event(n, refused(n), { from: n ? 40 : 5 }))),
    ).toEqual([]);
  });

  it('counts denials only if they began together', () => {
    const denied = from => n =>
      event(
        n,
        'admission webhook "policy.example.com" denied the request: no owner label',
        { from: from(n), count: 900 },
      );

    expect(
      alarms(
        times(
          3,
          denied(() => 40),
        ),
      ),
    ).toHaveLength(1);
    expect(
      alarms(
        times(
          3,
          denied(n => 40 + n * 600),
        ),
      ),
    ).toEqual([]);
  });

  it.each([
    ['crash loops', n => app(`team-${n}/web`, [is.crashing(60)])],
    ['probes', n => app(`team-${n}/web`, [is.unready(60)])],
    [
      'images',
      n =>
        app(`team-${n}/web`, [
          is.waiting(60, 'ErrImagePull', 'manifest unknown'),
        ]),
    ],
    [
      'Secrets',
      n =>
        app(`team-${n}/web`, [
          is.waiting(60, 'CreateContainerConfigError', 'secret "db" not found'),
        ]),
    ],
    [
      'quotas',
      n =>
        app(`team-${n}/web`, [], {
          replicas: 1,
          refused: 'pods "web" is forbidden: exceeded quota: compute',
        }),
    ],
    [
      'requests',
      n => event(n, 'failed to get cpu utilization: missing request for cpu'),
    ],
    [
      'missing things',
      n => event(n, `cannot attach: gadget "g${n}" not found`),
    ],
  ])("is not found in the tenants' own %s", (_name, make) => {
    const verdict = verdictOf(times(6, make));

    expect(verdict.status).toBe('healthy');
    expect(verdict.incidents).toHaveLength(6);
  });
});

describe('a lost zone', () => {
  const nodes = (zone, count, silent) =>
    times(count, n =>
      node(`${zone}-${n}`, {
        silent: silent(n),
        metadata: { labels: { 'topology.kubernetes.io/zone': zone } },
      }),
    );

  it.each([
    ['at once', 20, () => 30],
    ['over five minutes', 20, n => 30 + n / 4],
    ['over five minutes, with few nodes', 3, n => 30 + n * 2.5],
  ])('is one critical incident when lost %s', (_name, count, silent) => {
    expect(
      headlines(
        verdictOf(
          nodes('east', count, silent),
          nodes('west', 60, () => 0),
        ),
      ),
    ).toEqual(['critical node-leases-all-stale Node *']);
  });

  it('is not made of nodes that were lost an hour apart', () => {
    expect(alarms(nodes('east', 2, n => 30 + n * 60))).toHaveLength(2);
  });
});

describe('the symptoms of a repaired cause', () => {
  const call = error =>
    `Internal error occurred: failed calling webhook "policy.example.com": failed to call webhook: ${error}`;
  const victims = (message, to = 4) =>
    times(5, n => [
      event(n, message, { to }),
      app(`team-${n}/web`, [], { replicas: 1, refused: message }),
      warning(
        'ReplicaSet',
        `team-${n}/web-7c9d5b6f4`,
        'FailedCreate',
        message,
        { to, apiVersion: 'apps/v1' },
      ),
    ]).flat();
  const policy = rest => webhook('policy', 'guard/policy', rest);
  const backend = changed => [
    service('guard/policy', true, { changed }),
    app('guard/policy', [is.ready(changed)]),
  ];

  it.each([
    [
      'has endpoints again',
      'no endpoints available for service "policy"',
      [policy(), backend(2)],
    ],
    ['has new pods', 'connection refused', [policy(), backend(2)]],
    [
      'fails open',
      'connection refused',
      [policy({ failurePolicy: 'Ignore' }), backend(90)],
    ],
    [
      'is removed',
      'connection refused',
      [
        webhook('other', 'kube-system/resolver'),
        {
          ...webhook('another', 'kube-system/resolver'),
          kind: 'MutatingWebhookConfiguration',
        },
      ],
    ],
  ])('end when the webhook %s', (_name, error, repair) => {
    expect(headlines(verdictOf(victims(call(error)), repair))).toEqual([]);
  });

  it('are one incident while parts of the platform await their retry', () => {
    const down = times(4, n =>
      app(`kube-system/agent${n}`, [], {
        replicas: 1,
        refused: call('no endpoints available'),
      }),
    );

    expect(alarms(down, policy(), backend(2))).toEqual([
      'warning pods-not-created Webhook policy.example.com',
    ]);
  });

  it.each([
    ['lasts', [policy(), service('guard/policy', false, { changed: 60 })]],
    ['is repaired', [policy(), backend(2)]],
  ])('cost a live cluster few look-ups when the cause %s', (_name, cause) => {
    const lookUps = count =>
      verdictOf(
        times(count, n =>
          warning(
            'ReplicaSet',
            `team-${n}/web-7c9d5b6f4`,
            'FailedCreate',
            call('no endpoints available'),
            { to: 4, apiVersion: 'apps/v1' },
          ),
        ),
        cause,
      ).queries.length;

    expect(lookUps(500)).toBe(lookUps(50));
  });

  it('stay when the error has come again since', () => {
    expect(
      alarms(victims(call('connection refused'), 0), policy(), backend(2)),
    ).toEqual([
      'critical webhook-call-failing ValidatingWebhookConfiguration policy',
    ]);
  });

  it('end when the APIService is available again', () => {
    const message =
      'the server is currently unable to handle the request (get gauges.usage.example.com)';
    const since = age => [
      times(3, n => event(n, message, { to: 4 })),
      apiService(
        'usage.example.com',
        'kube-system/resolver',
        condition('Available', 'True', age),
      ),
    ];

    expect(headlines(verdictOf(...since(2)))).toEqual([]);
    expect(alarms(...since(20))).toEqual([
      'warning shared-error APIService v1.usage.example.com',
    ]);
  });

  it('include pods that are still starting on a node that is back', () => {
    const since = age => [
      node('node-a', { conditions: [condition('Ready', 'True', age)] }),
      app('kube-system/agent', [is.unready(60)]),
    ];

    expect(alarms(...since(1))).toEqual([]);
    expect(alarms(...since(20))).toHaveLength(1);
  });

  it('end with whatever cause a watch saw, until the error comes again', () => {
    const message =
      'the server is currently unable to handle the request (get gauges.usage.example.com)';
    const down = apiService(
      'usage.example.com',
      'kube-system/resolver',
      condition('Available', 'False', 50),
    );
    let firstSeen = new Map();
    const watch = (minutes, to, ...objects) => {
      const state = stateOf(
        cluster([event(0, message, { to }), ...objects], ['Lease']),
      );
      const verdict = judge(
        Object.assign(state, { firstSeen }),
        NOW + minutes * 60_000,
      );
      firstSeen = verdict.firstSeen;
      return verdict.incidents.map(each => each.check);
    };

    expect(watch(0, 1, down)).toEqual(['apiservice-unavailable']);
    expect(watch(1, 1)).toEqual([]);
    expect(watch(2, 1)).toEqual([]);
    expect(watch(3, -3)).toEqual(['event-recurring']);
  });
});
