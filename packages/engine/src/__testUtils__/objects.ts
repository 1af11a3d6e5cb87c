/** Builders of small objects that a real API server accepts. Ages are in minutes. */

export const NOW = Date.parse('2026-03-01T12:00:00Z');
export const OLD = 30 * 24 * 60;

export const ago = minutes =>
  new Date(NOW - minutes * 60_000).toISOString().replace(/\.\d+Z/, 'Z');
const microAgo = minutes => ago(minutes).replace('Z', '.000000Z');

/** `id` is `namespace/name`, or a name. */
export function object(
  apiVersion,
  kind,
  id,
  { age = OLD, metadata = {}, ...rest } = {},
) {
  const [name, namespace] = id.split('/').reverse();
  return {
    apiVersion,
    kind,
    metadata: { name, namespace, creationTimestamp: ago(age), ...metadata },
    ...rest,
  };
}

export const condition = (type, status, age, reason?, message?) => ({
  type,
  status,
  reason,
  message,
  lastTransitionTime: ago(age),
});

export const namespace = (name, rest?) => object('v1', 'Namespace', name, rest);

export const lease = (
  id,
  holder,
  renewed,
  { duration = 15, age = OLD, metadata = {}, ...spec } = {},
) =>
  object('coordination.k8s.io/v1', 'Lease', id, {
    age,
    metadata,
    spec: {
      holderIdentity: holder,
      leaseDurationSeconds: duration,
      renewTime: microAgo(renewed),
      ...spec,
    },
  });

/** A Node and its lease. */
export function node(
  name,
  {
    silent = 0,
    renewed = silent,
    conditions = undefined,
    spec = {},
    ...rest
  } = {},
) {
  const ready = silent
    ? condition('Ready', 'Unknown', silent - 1, 'NodeStatusUnknown')
    : condition('Ready', 'True', OLD);
  const taints = silent
    ? [{ key: 'node.kubernetes.io/unreachable', effect: 'NoSchedule' }]
    : [];
  return [
    object('v1', 'Node', name, {
      spec: { taints, ...spec },
      status: { conditions: conditions ?? [ready] },
      ...rest,
    }),
    lease(`kube-node-lease/${name}`, name, renewed, { duration: 40 }),
  ];
}

export const cordoned = (age, ...keys) => ({
  unschedulable: true,
  taints: ['node.kubernetes.io/unschedulable', ...keys].map(key => ({
    key,
    effect: 'NoSchedule',
    timeAdded: ago(age),
  })),
});

export const beingUpdated = {
  labels: { pool: 'worker' },
  annotations: {
    'machineconfiguration.openshift.io/currentConfig': 'rendered-1',
    'machineconfiguration.openshift.io/desiredConfig': 'rendered-2',
  },
};

const running = (state, ready, extra = {}) => ({
  phase: 'Running',
  conditions: [ready],
  containerStatuses: [
    {
      name: 'main',
      image: 'example.com/main',
      imageID: '',
      ready: ready.status === 'True',
      restartCount: 0,
      state,
      ...extra,
    },
  ],
});
const up = age => ({ running: { startedAt: ago(age) } });
const exited = (age, lasted, rest) => ({
  terminated: {
    exitCode: 1,
    reason: 'Error',
    startedAt: ago(age + lasted),
    finishedAt: ago(age),
    ...rest,
  },
});

/** Pod statuses. */
export const is = {
  ready: (age = OLD) => running(up(age), condition('Ready', 'True', age)),
  unready: age => running(up(age), condition('Ready', 'False', age)),
  waiting: (age, reason, message?) => ({
    ...running(
      { waiting: { reason, message } },
      condition('Ready', 'False', age),
    ),
    phase: 'Pending',
  }),
  crashing: (age, exit = {}) =>
    running(
      { waiting: { reason: 'CrashLoopBackOff' } },
      condition('Ready', 'False', age),
      { restartCount: 12, lastState: exited(1, 0.1, exit) },
    ),
  recovered: age =>
    running(up(age), condition('Ready', 'True', age), {
      restartCount: 12,
      lastState: exited(age, 0.1, {}),
    }),
  unschedulable: (age, message) => ({
    phase: 'Pending',
    conditions: [
      condition('PodScheduled', 'False', age, 'Unschedulable', message),
    ],
  }),
};

const HASH = '7c9d5b6f4';
const SUFFIXES = ['bcdfg', 'hjklm', 'npqrs'];
const containers = [
  {
    name: 'main',
    image: 'example.com/main',
    resources: { limits: { memory: '64Mi' } },
  },
];

export const podName = (owner, index = 0) =>
  `${owner}-${HASH}-${SUFFIXES[index]}`;

export const pod = (id, status, { spec = {}, ...rest } = {}) =>
  object('v1', 'Pod', id, {
    spec: {
      nodeName: status.conditions?.[0].type === 'Ready' ? 'node-a' : undefined,
      containers,
      ...spec,
    },
    status,
    ...rest,
  });

/** A Deployment with one pod for each status. */
export function app(
  id,
  statuses,
  {
    replicas = statuses.length,
    refused = undefined,
    conditions = [],
    age = OLD,
    spec = {},
  } = {},
) {
  const [space, name] = id.split('/');
  const labels = { app: name };
  const readyReplicas = statuses.filter(
    each => each.containerStatuses?.[0].ready,
  ).length;
  const refusals = refused
    ? [condition('ReplicaFailure', 'True', 40, 'FailedCreate', refused)]
    : [];
  const ownerReferences = [
    {
      apiVersion: 'apps/v1',
      kind: 'ReplicaSet',
      name: `${name}-${HASH}`,
      uid: 'uid',
    },
  ];
  return [
    object('apps/v1', 'Deployment', id, {
      spec: {
        replicas,
        selector: { matchLabels: labels },
        template: { metadata: { labels }, spec: { containers, ...spec } },
      },
      status: {
        replicas: statuses.length,
        readyReplicas,
        conditions: [...conditions, ...refusals],
      },
    }),
    ...statuses.map((status, index) =>
      pod(`${space}/${podName(name, index)}`, status, {
        age,
        spec: { serviceAccountName: name, ...spec },
        metadata: {
          labels: { ...labels, 'pod-template-hash': HASH },
          ownerReferences,
        },
      }),
    ),
  ];
}

/** A Service over the app of the same name, and its EndpointSlice. */
export function service(
  id,
  ready,
  { port = 443, changed = 40, nodeName = undefined } = {},
) {
  const name = id.split('/')[1];
  return [
    object('v1', 'Service', id, {
      spec: { selector: { app: name }, ports: [{ port, targetPort: 8443 }] },
    }),
    object('discovery.k8s.io/v1', 'EndpointSlice', `${id}-1`, {
      metadata: {
        labels: { 'kubernetes.io/service-name': name },
        annotations: {
          'endpoints.kubernetes.io/last-change-trigger-time': ago(changed),
        },
      },
      addressType: 'IPv4',
      endpoints: [
        { addresses: ['192.0.2.1'], conditions: { ready }, nodeName },
      ],
    }),
  ];
}

export function serviceRef(id) {
  const [space, name] = id.split('/');
  return { namespace: space, name };
}

export const webhook = (
  name,
  backend,
  { group = '', resource = 'pods', clientConfig = {}, age = OLD, ...rest } = {},
) =>
  object(
    'admissionregistration.k8s.io/v1',
    'ValidatingWebhookConfiguration',
    name,
    {
      age,
      webhooks: [
        {
          name: `${name}.example.com`,
          admissionReviewVersions: ['v1'],
          sideEffects: 'None',
          clientConfig: { service: serviceRef(backend), ...clientConfig },
          rules: [
            {
              apiGroups: [group],
              apiVersions: ['v1'],
              operations: ['CREATE', 'UPDATE'],
              resources: [resource],
            },
          ],
          ...rest,
        },
      ],
    },
  );

export const apiService = (group, backend, available) =>
  object('apiregistration.k8s.io/v1', 'APIService', `v1.${group}`, {
    spec: {
      group,
      version: 'v1',
      groupPriorityMinimum: 100,
      versionPriority: 10,
      service: serviceRef(backend),
    },
    status: { conditions: [available] },
  });

export function warning(
  kind,
  id,
  reason,
  message,
  { count = 50, from = 40, to = 1, apiVersion = 'v1' } = {},
) {
  const [name, space] = id.split('/').reverse();
  return object(
    'v1',
    'Event',
    `${space ?? 'default'}/${name}.${reason.toLowerCase()}`,
    {
      type: 'Warning',
      involvedObject: { apiVersion, kind, namespace: space, name },
      reason,
      message,
      count,
      firstTimestamp: ago(from),
      lastTimestamp: ago(to),
    },
  );
}

/** `state` is `Pending`, `Issued` or a condition's type. */
export function csr(
  name,
  signer,
  subject,
  age,
  state = 'Pending',
  { username = subject, reason = 'Decided', message = '' } = {},
) {
  const types = {
    Pending: [],
    Issued: ['Approved'],
    Failed: ['Approved', 'Failed'],
  }[state] ?? [state];
  return object('certificates.k8s.io/v1', 'CertificateSigningRequest', name, {
    age,
    spec: {
      signerName: signer.includes('/') ? signer : `kubernetes.io/${signer}`,
      username,
      usages: ['digital signature'],
      requested: { commonName: subject },
    },
    status: {
      conditions: types.map(type => ({
        type,
        status: 'True',
        reason,
        message,
        lastUpdateTime: ago(age),
      })),
      certificate: state === 'Issued' ? 'aXNzdWVk' : undefined,
    },
  });
}

export const olm = (kind, id, rest?) =>
  object(
    `operators.coreos.com/${kind === 'OperatorGroup' ? 'v1' : 'v1alpha1'}`,
    kind,
    id,
    rest,
  );

/** `history` is `[phase, age, reason, message]` entries, oldest first; the last is the present state. */
export function csv(id, history, { spec = {}, status = {}, ...rest } = {}) {
  const conditions = history.map(([phase, age, reason, message]) => ({
    phase,
    reason,
    message,
    lastTransitionTime: ago(age),
  }));
  const deployments = [{ name: id.split('/')[1].split('.')[0] }];
  return olm('ClusterServiceVersion', id, {
    spec: { install: { spec: { deployments } }, ...spec },
    status: { ...conditions.at(-1), conditions, ...status },
    ...rest,
  });
}

export const subscription = (id, status, spec = {}) =>
  olm('Subscription', id, {
    spec: {
      name: id.split('/')[1],
      source: 'main-catalog',
      sourceNamespace: 'olm',
      ...spec,
    },
    status: { lastUpdated: ago(40), ...status },
  });

export const catalog = (id, lastObservedState, age = 40) =>
  olm('CatalogSource', id, {
    status: {
      connectionState: {
        address: 'catalog:50051',
        lastObservedState,
        lastConnect: ago(age),
      },
    },
  });

export const clusterOperator = (name, ...conditions) =>
  object('config.openshift.io/v1', 'ClusterOperator', name, {
    status: { conditions },
  });

/** Three healthy nodes, a leading control plane, and one of each kind whose absence checks conclude from. */
export const baseline = () =>
  [
    ['node-a', 'node-b', 'node-c'].map(name => node(name)),
    lease('kube-system/kube-controller-manager', 'host-1_id', 0),
    lease('kube-system/kube-scheduler', 'host-1_id', 0),
    app('kube-system/resolver', [is.ready()]),
    service('kube-system/resolver', true),
    olm('OperatorGroup', 'operators/all'),
    catalog('olm/main-catalog', 'READY'),
  ].flat(3);
