import {
  ago,
  app,
  condition,
  is,
  object,
  pod,
  podName,
  warning,
} from '../../../__testUtils__/objects';
import { Deployment } from '../../../model/kinds/workloads';

const backOff = (id, times: object = { count: 1100, from: 300 }) =>
  warning('Pod', id, 'BackOff', 'Back-off restarting failed container', times);
const series = lastObserved =>
  object('events.k8s.io/v1', 'Event', 'kube-system/claim.1', {
    type: 'Warning',
    regarding: {
      apiVersion: 'v1',
      kind: 'PersistentVolumeClaim',
      namespace: 'kube-system',
      name: 'claim',
    },
    reason: 'ProvisioningFailed',
    note: 'quota exceeded',
    eventTime: ago(120),
    deprecatedLastTimestamp: null,
    series: { count: 80, lastObservedTime: ago(lastObserved) },
  });

const job = (id, status = {}) =>
  object('batch/v1', 'Job', id, {
    age: 60,
    spec: {
      template: {
        spec: {
          restartPolicy: 'Never',
          containers: [{ name: 'main', image: 'example.com/main' }],
        },
      },
    },
    status,
  });
const refusalOfJob = id =>
  warning(
    'Job',
    id,
    'FailedCreate',
    'Error creating: pods "x" is forbidden: error looking up service account kube-system/setup: serviceaccount "setup" not found',
    { apiVersion: 'batch/v1' },
  );
const gaveUp = {
  conditions: [
    condition(
      'Failed',
      'True',
      50,
      'BackoffLimitExceeded',
      'Job has reached the specified backoff limit',
    ),
  ],
};
const waitingForSecret = [
  app('kube-system/edge', [is.waiting(60, 'ContainerCreating')]),
  warning(
    'Pod',
    `kube-system/${podName('edge')}`,
    'FailedMount',
    'MountVolume.SetUp failed for volume "tls" : secret "edge-tls" not found',
  ),
];
const overQuota = id =>
  app(id, [], {
    replicas: 1,
    refused: 'pods "x" is forbidden: exceeded quota: small, requested: pods=1',
  });

export const scenarios = [
  {
    name: 'a set-up Job whose pod is refused explains the pods that wait for it',
    objects: [
      job('kube-system/edge-tls-create'),
      refusalOfJob('kube-system/edge-tls-create'),
      waitingForSecret,
    ],
    incidents: ['warning job-failing Job kube-system/edge-tls-create'],
    says: ['serviceaccount "setup" not found', 'Pods wait for edge-tls'],
  },
  {
    name: 'a set-up Job that has failed explains the pods that wait for it',
    objects: [
      job('kube-system/edge-tls-create', gaveUp),
      job('kube-system/other', gaveUp),
      waitingForSecret,
    ],
    incidents: ['warning job-failing Job kube-system/edge-tls-create'],
    says: ['BackoffLimitExceeded'],
  },
  {
    name: 'a failed Job that nothing waits for, and one that has got its pod since, are history',
    objects: [
      job('kube-system/prune', gaveUp),
      job('kube-system/setup', { active: 1 }),
      warning(
        'Job',
        'kube-system/setup',
        'FailedCreate',
        'exceeded quota: small',
        { apiVersion: 'batch/v1', count: 3 },
      ),
    ],
  },
  {
    name: 'a quota that refuses two workloads is one fault',
    objects: [overQuota('kube-system/one'), overQuota('kube-system/two')],
    incidents: ['warning pods-not-created ResourceQuota kube-system/small'],
    says: ['refuses the pods of one and two'],
  },
  {
    name: "a platform workload without any pod is a fault, and a tenant's or one that wants none is not",
    objects: [
      app('kube-system/agent', [], { replicas: 2 }),
      app('kube-system/unused', [], { replicas: 0 }),
      app('shop/cart', [], { replicas: 2 }),
    ],
    incidents: ['warning workload-down Deployment kube-system/agent'],
  },
  {
    name: "a tenant's crash loop is information",
    objects: [
      app('shop/cart', [is.crashing(300)]),
      backOff(`shop/${podName('cart')}`),
    ],
    incidents: [`info pod-crashing Pod shop/${podName('cart')}`],
    live: true,
  },
  {
    name: "a platform workload's crashing pods are one warning",
    objects: [
      app('kube-system/resolver', [
        is.crashing(40, {
          message: 'starting\npanic: loop detected\ngoroutine 1',
        }),
        is.crashing(30),
      ]),
    ],
    incidents: ['warning pod-crashing Deployment kube-system/resolver'],
    says: ['panic: loop detected'],
  },
  {
    name: 'warnings about a pod that has recovered, or is gone, are quiet',
    objects: [
      app('kube-system/resolver', [is.recovered(4)]),
      backOff(`kube-system/${podName('resolver')}`),
      backOff('kube-system/gone'),
    ],
  },
  {
    name: 'a pod that failed long ago and was left is quiet',
    objects: [pod('kube-system/installer', { phase: 'Failed' })],
  },
  {
    name: 'a pod lacks its volume',
    objects: [
      app('kube-system/resolver', [is.waiting(40, 'ContainerCreating')]),
      warning(
        'Pod',
        `kube-system/${podName('resolver')}`,
        'FailedMount',
        'configmap "zones" not found',
      ),
    ],
    incidents: [`warning pod-not-ready Pod kube-system/${podName('resolver')}`],
    says: ['configmap "zones" not found'],
  },
  {
    name: 'a quota refuses pods',
    objects: [
      app('kube-system/agent', [], {
        replicas: 1,
        refused: 'exceeded quota: compute',
      }),
    ],
    incidents: ['warning pods-not-created Deployment kube-system/agent'],
    says: ['exceeded quota'],
  },
  {
    name: 'a series is running half an hour after its last refresh',
    objects: [series(29)],
    incidents: [
      'warning event-recurring PersistentVolumeClaim kube-system/claim',
    ],
    says: ['quota exceeded', '80 times'],
  },
  {
    name: 'warnings that have stopped are quiet',
    objects: [
      series(50),
      warning('Service', 'kube-system/edge', 'SyncFailed', 'busy', {
        from: 90,
        to: 30,
      }),
    ],
  },
  {
    name: "a tenant's recurring warning is information, and its storm a warning",
    objects: [
      warning('Service', 'shop/slow', 'SyncFailed', 'busy'),
      warning('Service', 'shop/fast', 'SyncFailed', 'busy', { count: 9000 }),
    ],
    incidents: [
      'info event-recurring Service shop/slow',
      'warning event-storm Service shop/fast',
    ],
    live: true,
  },
  {
    name: 'hundreds of separate events are a storm',
    objects: Array.from({ length: 300 }, (_, i) =>
      warning('Widget', `shop/widget-${i}`, 'Rejected', 'invalid', {
        count: 1,
        apiVersion: 'example.com/v1',
      }),
    ),
    incidents: ['warning event-storm Namespace shop'],
  },
  {
    name: 'a pod with a system priority is the platform in any namespace',
    objects: [
      app('network/agent', [is.crashing(40)], {
        spec: { priorityClassName: 'system-node-critical' },
      }),
    ],
    incidents: [`warning pod-crashing Pod network/${podName('agent')}`],
  },
  {
    name: 'so is a workload whose pods with that priority are refused',
    objects: [
      app('network/agent', [], {
        replicas: 1,
        refused: 'insufficient quota to match these scopes',
        spec: { priorityClassName: 'system-cluster-critical' },
      }),
    ],
    incidents: ['warning pods-not-created Deployment network/agent'],
  },
  {
    name: "a policy engine's reports alert nobody",
    objects: [
      warning('ClusterPolicy', 'labels', 'PolicyViolation', 'no owner', {
        apiVersion: 'example.com/v1',
      }),
    ],
    incidents: ['info event-recurring ClusterPolicy labels'],
  },

  {
    name: "a Deployment's ReplicaSet is refused",
    objects: [
      app('kube-system/agent', [is.ready()], {
        conditions: [
          condition(
            'Progressing',
            'False',
            30,
            'ReplicaSetCreateError',
            'exceeded quota: objects',
          ),
        ],
      }),
    ],
    incidents: ['warning pods-not-created Deployment kube-system/agent'],
    says: ['exceeded quota'],
  },
  {
    name: "another pod's crashes that ended long ago do not date a new pod's",
    objects: [
      app('kube-system/agent', [is.crashing(2)], { age: 2 }),
      backOff(`kube-system/${podName('agent', 1)}`, {
        count: 3,
        from: 45,
        to: 44,
      }),
    ],
  },
  {
    name: 'those that went on until it was created do',
    objects: [
      app('kube-system/agent', [is.crashing(2)], { age: 2 }),
      backOff(`kube-system/${podName('agent', 1)}`, { from: 45, to: 4 }),
    ],
    incidents: [`warning pod-crashing Pod kube-system/${podName('agent')}`],
  },
  {
    name: 'workloads that cannot reach one registry are one fault',
    objects: ['resolver', 'usage'].map((name, index) =>
      app(`kube-system/${name}`, [
        is.waiting(
          40 - index,
          'ErrImagePull',
          'lookup example.com: no such host',
        ),
      ]),
    ),
    incidents: ['warning pod-image-pull Component example.com'],
    says: ['2 workloads cannot pull images from example.com'],
  },
  {
    name: 'a long back-off dates a slow crash loop that has left no Events',
    objects: [
      app('kube-system/resolver', [
        {
          ...is.crashing(1),
          containerStatuses: [
            {
              ...is.crashing(1, { startedAt: ago(5) }).containerStatuses[0],
              state: {
                waiting: {
                  reason: 'CrashLoopBackOff',
                  message: 'back-off 5m0s',
                },
              },
            },
          ],
        },
      ]),
    ],
    incidents: [`warning pod-crashing Pod kube-system/${podName('resolver')}`],
  },
  {
    name: 'where Nodes were not read, pods that were marked unready share theirs',
    unread: ['Node'],
    objects: ['resolver', 'usage'].map(name =>
      app(`kube-system/${name}`, [
        { ...is.ready(), conditions: is.unready(40).conditions },
      ]),
    ),
    incidents: ['warning pod-not-ready Node node-a'],
  },
  {
    name: 'the pods of three tenants fail alike on one node',
    objects: ['shop', 'tenant', 'tools'].map(space =>
      app(`${space}/cart`, [
        is.waiting(40, 'CreateContainerError', 'no space left on device'),
      ]),
    ),
    incidents: ['warning shared-error Node node-a'],
    says: ['3 namespaces', 'no space left on device'],
  },
  {
    name: "past 20, tenants' own troubles are summarised",
    objects: Array.from({ length: 22 }, (_, n) =>
      pod(`team-${10 + n}/web`, is.crashing(90 - n)),
    ),
    incidents: [
      ...Array.from(
        { length: 20 },
        (_, n) => `info pod-crashing Pod team-${10 + n}/web`,
      ),
      'info tenant-troubles Component tenants',
    ],
    says: ['2 more troubles of their own, in 2 namespaces'],
  },
  {
    name: 'a namespace that refuses a Deployment, and a DaemonSet that never got a status',
    objects: [
      app('kube-system/agent-controller', [], {
        replicas: 1,
        refused:
          'insufficient quota to match these scopes: [{PriorityClass In [system-node-critical]}]',
      }),
      object('apps/v1', 'DaemonSet', 'kube-system/agent', {
        spec: { selector: { matchLabels: { app: 'agent' } } },
        status: { desiredNumberScheduled: 0 },
      }),
      warning(
        'DaemonSet',
        'kube-system/agent',
        'FailedCreate',
        'Error creating: insufficient quota to match these scopes: [{PriorityClass In [system-node-critical]}]',
        { apiVersion: 'apps/v1' },
      ),
    ],
    incidents: ['warning pods-not-created Namespace kube-system'],
    says: ['insufficient quota', 'DaemonSet kube-system/agent'],
  },
  {
    name: 'a refusal whose reason has changed since the first',
    objects: [
      app('kube-system/agent', [], {
        replicas: 1,
        refused: 'serviceaccount "agent" not found',
      }),
      warning(
        'ReplicaSet',
        'kube-system/agent-7c9d5b6f4',
        'FailedCreate',
        'Error creating: exceeded quota: small',
        { apiVersion: 'apps/v1' },
      ),
    ],
    incidents: ['warning pods-not-created Deployment kube-system/agent'],
    says: ['exceeded quota: small'],
  },
];
