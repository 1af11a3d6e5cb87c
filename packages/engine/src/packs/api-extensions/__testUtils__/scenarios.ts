import {
  ago,
  apiService,
  app,
  clusterOperator,
  condition,
  is,
  namespace,
  node,
  NOW,
  object,
  podName,
  service,
  serviceRef,
  warning,
  webhook,
} from '../../../__testUtils__/objects';
import { Service } from '../../../model/kinds/apiServer';

const failedCall = cause =>
  `Internal error occurred: failed calling webhook "policy.example.com": failed to call webhook: Post "https://policy.tools.svc:443/?timeout=10s": ${cause}`;
const elsewhere = {
  namespaceSelector: {
    matchExpressions: [
      {
        key: 'kubernetes.io/metadata.name',
        operator: 'NotIn',
        values: ['tools'],
      },
    ],
  },
};
const healthy = [
  webhook('policy', 'tools/policy', elsewhere),
  service('tools/policy', true, { changed: 600 }),
  app('tools/policy', [is.ready()]),
];
const refused = cause => [
  app('shop/cart', [], { replicas: 1, refused: failedCall(cause) }),
  warning(
    'ReplicaSet',
    'shop/cart-7c9d5b6f4',
    'FailedCreate',
    failedCall(cause),
    { count: 20, apiVersion: 'apps/v1' },
  ),
];
const policy = port =>
  object('networking.k8s.io/v1', 'NetworkPolicy', 'tools/ingress', {
    spec: { podSelector: {}, ingress: [{ ports: [{ port }] }] },
  });
const converted = (...versions) =>
  object(
    'apiextensions.k8s.io/v1',
    'CustomResourceDefinition',
    'stores.example.com',
    {
      spec: {
        group: 'example.com',
        names: { kind: 'Store' },
        versions: versions.map(name => ({ name, served: true })),
        conversion: {
          strategy: 'Webhook',
          webhook: { clientConfig: { service: serviceRef('tools/gone') } },
        },
      },
    },
  );
const terminating = (type, message) =>
  namespace('preview', {
    metadata: { deletionTimestamp: ago(40) },
    status: { conditions: [condition(type, 'True', 40, 'Failed', message)] },
  });
const HOOKS = ['ping', 'poststarthook/start-informers'];
const RBAC_HOOK = 'poststarthook/rbac/bootstrap-roles';
const reads = (...times) => ({
  etcd: times.map(storageMs => ({ at: NOW, storageMs, cacheMs: 5 })),
});

export const scenarios = [
  { name: 'a webhook with a ready backend is quiet', objects: healthy },
  {
    name: 'a webhook that fails open has no Service',
    objects: [webhook('policy', 'tools/gone', { failurePolicy: 'Ignore' })],
    incidents: [
      'warning webhook-no-backend ValidatingWebhookConfiguration policy',
    ],
    says: ['tools/gone does not exist', 'fails open'],
    live: true,
  },
  {
    name: 'a webhook that was just installed is quiet',
    objects: [webhook('policy', 'tools/gone', { age: 1 })],
  },
  {
    name: 'a webhook names a port that its Service lacks',
    objects: [...healthy, service('tools/policy', true, { port: 9443 })],
    incidents: [
      'critical webhook-no-backend ValidatingWebhookConfiguration policy',
    ],
    says: ['no port 443, only 9443'],
    live: true,
  },
  {
    name: 'a dead node takes a webhook down, which blocks a workload',
    objects: [
      ...healthy,
      node('node-a', { silent: 45 }),
      service('tools/policy', false),
      app('tools/policy', [
        is.unready(44),
        is.unschedulable(
          40,
          '1 node(s) had untolerated taint {node.kubernetes.io/unreachable: }',
        ),
      ]),
      refused('connection refused'),
    ],
    incidents: ['critical node-lease-stale Node node-a'],
    says: ['policy.example.com'],
    live: true,
  },
  {
    name: 'a webhook blocks its own pods',
    objects: [
      webhook('policy', 'tools/policy'),
      service('tools/policy', false),
      app('tools/policy', [], {
        replicas: 1,
        refused: failedCall('no endpoints available'),
      }),
      refused('no endpoints available'),
    ],
    incidents: [
      'critical webhook-blocks-own-pods ValidatingWebhookConfiguration policy',
    ],
    live: true,
  },
  {
    name: 'a backend that is scaled to zero is no deadlock',
    objects: [
      webhook('policy', 'tools/policy'),
      service('tools/policy', false),
      app('tools/policy', [], { replicas: 0 }),
    ],
    incidents: [
      'critical webhook-no-backend ValidatingWebhookConfiguration policy',
    ],
    says: ['scaled to zero'],
  },
  {
    name: 'calls fail on trust though the backend is ready',
    objects: [
      ...healthy,
      refused('x509: certificate signed by unknown authority'),
    ],
    incidents: [
      'critical webhook-call-failing ValidatingWebhookConfiguration policy',
    ],
    says: ['unknown authority', 'does not trust'],
  },
  {
    name: 'failed calls from before the backend came up are quiet',
    objects: [
      ...healthy,
      service('tools/policy', true, { changed: 3 }),
      warning(
        'Job',
        'shop/report',
        'FailedCreate',
        failedCall('connection refused'),
        { count: 5, from: 12, to: 4, apiVersion: 'batch/v1' },
      ),
    ],
  },
  {
    name: "a policy opens the Service's port and not the pod's",
    objects: [...healthy, refused('context deadline exceeded'), policy(443)],
    incidents: [
      'critical networkpolicy-blocks-apiserver NetworkPolicy tools/ingress',
    ],
    says: ['port 8443'],
  },
  {
    name: 'a policy that opens the right port is not blamed',
    objects: [...healthy, refused('context deadline exceeded'), policy(8443)],
    incidents: [
      'critical webhook-call-failing ValidatingWebhookConfiguration policy',
    ],
  },
  {
    name: 'a conversion webhook holds a namespace',
    objects: [
      converted('v1', 'v2'),
      terminating(
        'NamespaceDeletionContentFailure',
        'conversion webhook for example.com/v1, Kind=Store failed: not found',
      ),
    ],
    incidents: [
      'critical conversion-webhook-failing CustomResourceDefinition stores.example.com',
    ],
    says: ['preview is stuck'],
  },
  {
    name: 'a conversion webhook with one version is never called',
    objects: [converted('v1')],
  },
  {
    name: 'a left-over APIService holds a namespace',
    objects: [
      apiService(
        'usage.example.com',
        'tools/gone',
        condition('Available', 'False', 50, 'ServiceNotFound'),
      ),
      terminating(
        'NamespaceDeletionDiscoveryFailure',
        '1 failing: usage.example.com/v1: stale GroupVersion discovery: usage.example.com/v1',
      ),
    ],
    incidents: [
      'critical apiservice-unavailable APIService v1.usage.example.com',
    ],
    says: ['preview is stuck'],
  },
  {
    name: 'an APIService is put down to its pod',
    objects: [
      apiService(
        'usage.example.com',
        'tools/usage',
        condition('Available', 'False', 50, 'MissingEndpoints'),
      ),
      service('tools/usage', false),
      app('tools/usage', [is.crashing(50, { reason: 'OOMKilled' })]),
    ],
    incidents: [`critical pod-crashing Pod tools/${podName('usage')}`],
    says: ['OOMKilled', '64Mi'],
  },
  {
    name: "a tenant's finalizer alerts nobody",
    objects: [
      terminating(
        'NamespaceFinalizersRemaining',
        'example.com/cleanup in 1 resource',
      ),
    ],
    incidents: ['info namespace-stuck-terminating Namespace preview'],
  },
  {
    name: 'good probes and one slow read are quiet',
    objects: [],
    probes: {
      readyz: { passing: [...HOOKS, RBAC_HOOK], failing: ['shutdown'] },
      ...reads(10, 900, 10, 10),
    },
  },
  {
    name: 'RBAC is off',
    objects: [],
    probes: { readyz: { passing: HOOKS, failing: [] } },
    incidents: ['warning rbac-disabled Component kube-apiserver'],
  },
  {
    name: 'etcd is slow',
    objects: [],
    probes: reads(805, 1205, 905),
    incidents: ['warning etcd-slow Component etcd'],
    says: ['0.8 to 1.2 s'],
  },
  {
    name: 'etcd is too slow for readiness',
    objects: [],
    probes: {
      readyz: { passing: [...HOOKS, RBAC_HOOK], failing: ['etcd'] },
      ...reads(6000),
    },
    incidents: ['critical apiserver-not-ready Component etcd'],
  },
  {
    name: 'only the counters show a webhook failing open',
    objects: healthy,
    probes: {
      webhookFailures: [
        {
          webhook: 'policy.example.com',
          failedOpen: 20,
          failedClosed: 0,
          from: NOW - 600_000,
          to: NOW,
        },
      ],
    },
    incidents: [
      'warning webhook-failure-rate ValidatingWebhookConfiguration policy',
    ],
  },
  {
    name: 'a webhook that is switched off needs no backend',
    objects: [
      webhook('policy', 'tools/gone', {
        objectSelector: { matchLabels: { deactivated: 'never-match' } },
      }),
    ],
  },
  {
    name: "the control plane's tunnel explains every failed call",
    objects: [
      ...healthy,
      refused('No agent available'),
      apiService(
        'usage.example.com',
        'tools/policy',
        condition(
          'Available',
          'False',
          40,
          'FailedDiscoveryCheck',
          'No agent available',
        ),
      ),
      app('kube-system/konnectivity-agent', [is.crashing(45)]),
    ],
    incidents: [
      `critical pod-crashing Pod kube-system/${podName('konnectivity-agent')}`,
    ],
  },
  {
    name: 'failed calls are over once the refused workload has its pods',
    objects: [
      ...healthy,
      app('kube-system/agent', [is.ready(3)]),
      warning(
        'ReplicaSet',
        'kube-system/agent-7c9d5b6f4',
        'FailedCreate',
        failedCall('context deadline exceeded'),
        { count: 15, from: 30, to: 4, apiVersion: 'apps/v1' },
      ),
    ],
  },

  {
    name: 'a failed call in the message of an operator that is not degraded is quiet',
    objects: [
      ...healthy,
      clusterOperator(
        'dns',
        condition('Degraded', 'False', 9000, 'AsExpected', failedCall('EOF')),
      ),
    ],
  },
  {
    name: 'a backend whose pods were not read is no deadlock',
    objects: [
      webhook('policy', 'tools/policy'),
      service('tools/policy', false),
      app('tools/policy', [is.unready(40)])[0],
    ],
    incidents: [
      'critical webhook-no-backend ValidatingWebhookConfiguration policy',
    ],
  },
  {
    name: 'a webhook is put down to its dead node where pods are unread',
    objects: [
      node('node-a', { silent: 41 }),
      webhook('policy', 'tools/policy', elsewhere),
      service('tools/policy', false, { nodeName: 'node-a' }),
    ],
    unread: ['Pod'],
    incidents: ['critical node-lease-stale Node node-a'],
  },
];
