import {
  ago,
  app,
  beingUpdated,
  clusterOperator,
  condition,
  cordoned,
  is,
  node,
  object,
  podName,
  warning,
} from '../../../__testUtils__/objects';

const version = (started, ...conditions) =>
  object('config.openshift.io/v1', 'ClusterVersion', 'version', {
    status: {
      history: [
        { state: 'Partial', version: '4.20.1', startedTime: ago(started) },
      ],
      conditions: [
        condition(
          'Progressing',
          'True',
          started,
          'Updating',
          'Working towards 4.20.1',
        ),
        ...conditions,
      ],
    },
  });
const pool = state =>
  object(
    'machineconfiguration.openshift.io/v1',
    'MachineConfigPool',
    'worker',
    {
      spec: { nodeSelector: { matchLabels: { pool: 'worker' } } },
      status: { conditions: [state] },
    },
  );
const rebooting = silent => [
  node('node-b', {
    silent,
    spec: cordoned(silent + 3),
    metadata: beingUpdated,
  }),
  pool(condition('Updating', 'True', silent + 5)),
  clusterOperator(
    'dns',
    condition(
      'Degraded',
      'True',
      silent - 2,
      'NodesReady',
      'node "node-b" not ready',
    ),
  ),
  version(60),
];

const progressing = (name, age, ...conditions) =>
  clusterOperator(
    name,
    condition('Progressing', 'True', age, 'Deploying', 'Have 2, want 3'),
    ...conditions,
  );
const updatingPool = (age, updatedMachineCount) => ({
  ...pool(undefined),
  status: {
    machineCount: 100,
    updatedMachineCount,
    conditions: [condition('Updating', 'True', age)],
  },
});
const inHand = metadata =>
  node('node-b', {
    spec: cordoned(5),
    metadata: { ...metadata, labels: { pool: 'worker' } },
  });

export const scenarios = [
  {
    name: 'a reboot in an update is activity',
    objects: rebooting(12),
    says: ['node-b is away', 'updating to 4.20.1'],
  },
  {
    name: 'a node that never returns from its reboot explains the operators',
    objects: rebooting(50),
    incidents: ['warning node-lease-stale Node node-b'],
    says: ['while being updated', 'dns is degraded'],
    live: true,
  },
  {
    name: 'console and the version fail behind the router',
    objects: [
      app('openshift-ingress/router', [
        is.unschedulable(50, '0/3 nodes are available: 3 Insufficient cpu.'),
      ]),
      clusterOperator('ingress', condition('Available', 'False', 50)),
      clusterOperator(
        'console',
        condition('Available', 'False', 55, 'RouteHealth_FailedGet'),
        condition('Degraded', 'True', 55),
      ),
      version(
        60,
        condition(
          'Failing',
          'True',
          45,
          'ClusterOperatorsNotAvailable',
          'Cluster operators console, ingress are not available',
        ),
      ),
    ],
    incidents: [
      `critical pod-unschedulable Pod openshift-ingress/${podName('router')}`,
    ],
    live: true,
  },
  {
    name: 'unrelated operators stay apart',
    objects: [
      clusterOperator(
        'monitoring',
        condition(
          'Available',
          'False',
          20,
          'InvalidConfiguration',
          'unknown field',
        ),
      ),
      clusterOperator(
        'storage',
        condition('Degraded', 'True', 50, 'DriverDown'),
      ),
    ],
    incidents: [
      'critical clusteroperator-unavailable ClusterOperator monitoring',
      'warning clusteroperator-degraded ClusterOperator storage',
    ],
  },
  {
    name: 'a pool cannot render its configuration',
    objects: [
      pool(condition('RenderDegraded', 'True', 30, '', 'invalid ignition')),
    ],
    incidents: ['warning machineconfigpool-degraded MachineConfigPool worker'],
    says: ['invalid ignition'],
  },
  {
    name: 'an update takes all day',
    objects: [version(600)],
    incidents: ['warning clusterversion-failing ClusterVersion version'],
  },
  {
    name: 'an operator that counts missing pods is put down to the node lost just before',
    objects: [
      node('node-b', { silent: 60 }),
      clusterOperator(
        'machine-config',
        condition(
          'Degraded',
          'True',
          45,
          'Failed',
          'daemonset machine-config-daemon is not ready',
        ),
      ),
    ],
    incidents: ['warning node-lease-stale Node node-b'],
  },
  {
    name: "a reboot does not hide an operator's older fault",
    objects: [
      ...rebooting(12),
      app('openshift-monitoring/exporter', [is.unready(11)], {
        spec: { nodeName: 'node-b' },
      }),
      clusterOperator(
        'monitoring',
        condition('Degraded', 'True', 4000, 'Failed'),
      ),
    ],
    incidents: ['warning clusteroperator-degraded ClusterOperator monitoring'],
  },
  {
    name: "authentication's own fault is not put down to ingress",
    objects: [
      clusterOperator('ingress', condition('Degraded', 'True', 50)),
      clusterOperator(
        'authentication',
        condition('Degraded', 'True', 4000, 'IdentityProviderConfig'),
      ),
    ],
    incidents: [
      'warning clusteroperator-degraded ClusterOperator authentication',
      'warning clusteroperator-degraded ClusterOperator ingress',
    ],
  },
  {
    name: 'operators that name a NotReady master are one fault, though no Node was read',
    unread: ['Node'],
    objects: [
      ['etcd', 'kube-apiserver', 'kube-scheduler'].map(name =>
        clusterOperator(
          name,
          condition(
            'Degraded',
            'True',
            50,
            'NodeController_MasterNodesReady',
            `${name}: The master nodes not ready: node "node-b" not ready since 2026-03-01 11:08:00 +0000 UTC because KubeletNotReady (no CNI)`,
          ),
        ),
      ),
      clusterOperator(
        'control-plane-machine-set',
        condition(
          'Available',
          'False',
          52,
          'UnavailableReplicas',
          'Missing 1 available replica(s)',
        ),
      ),
    ],
    incidents: ['critical node-not-ready Node node-b'],
    says: ['no CNI'],
  },
  {
    name: 'operators that fail on one Ready node are one fault',
    objects: ['kube-apiserver', 'kube-scheduler'].map(name =>
      clusterOperator(
        name,
        condition(
          'Degraded',
          'True',
          50,
          'GuardController_SyncError',
          'Missing operand on node node-b',
        ),
      ),
    ),
    incidents: ['warning clusteroperator-degraded Node node-b'],
  },
  {
    name: "a pool's failed image build is not put down to a lost node",
    objects: [
      pool(
        condition(
          'ImageBuildDegraded',
          'True',
          30,
          'BuildFailed',
          'no such package',
        ),
      ),
      node('node-b', { silent: 40, metadata: { labels: { pool: 'worker' } } }),
    ],
    incidents: [
      'warning machineconfigpool-degraded MachineConfigPool worker',
      'warning node-lease-stale Node node-b',
    ],
    says: ['no such package'],
  },
  {
    name: 'where pods were not read, their warnings explain their operator',
    unread: ['Pod'],
    objects: [
      clusterOperator('ingress', condition('Degraded', 'True', 35)),
      [0, 1].map(index =>
        warning(
          'Pod',
          `openshift-ingress/${podName('router', index)}`,
          'FailedScheduling',
          'no free ports',
        ),
      ),
    ],
    incidents: ['warning event-recurring Deployment openshift-ingress/router'],
    says: ['no free ports', 'ingress is degraded'],
  },
  {
    name: "a degraded operator's own warnings are its symptom",
    objects: [
      clusterOperator('etcd', condition('Degraded', 'True', 35)),
      warning(
        'Deployment',
        'openshift-etcd-operator/etcd-operator',
        'UnhealthyEtcdMember',
        'unhealthy',
        { apiVersion: 'apps/v1' },
      ),
    ],
    incidents: ['warning clusteroperator-degraded ClusterOperator etcd'],
  },
  {
    name: 'a pool waits all day for an image that is never built',
    objects: [
      pool(
        condition(
          'Updating',
          'True',
          600,
          '',
          'Pool is waiting for a new OS image build to start',
        ),
      ),
      node('node-b', { metadata: { labels: { pool: 'worker' } } }),
    ],
    incidents: ['warning machineconfigpool-degraded MachineConfigPool worker'],
    says: ['image build'],
  },
  {
    name: 'a node that is cordoned by hand may keep its pool Updating',
    objects: [
      pool(condition('Updating', 'True', 600)),
      node('node-b', {
        spec: cordoned(600),
        metadata: { labels: { pool: 'worker' } },
      }),
    ],
  },
  {
    name: 'an update waits for one operator far longer than expected',
    objects: [
      version(
        100,
        condition(
          'Failing',
          'Unknown',
          50,
          'SlowClusterOperator',
          'waiting on dns over 30 minutes',
        ),
      ),
    ],
    incidents: ['warning clusterversion-failing ClusterVersion version'],
    says: ['waiting on dns'],
  },
  {
    name: 'a pool that updates for days is at fault where Nodes are unread',
    objects: [
      {
        ...pool(undefined),
        status: {
          machineCount: 3,
          conditions: [condition('Updating', 'True', 4000)],
        },
      },
    ],
    unread: ['Node'],
    incidents: ['warning machineconfigpool-degraded MachineConfigPool worker'],
  },
  {
    name: 'an operator is Progressing all day',
    objects: [progressing('dns', 600), progressing('etcd', 300)],
    incidents: ['warning clusteroperator-stuck ClusterOperator dns'],
    says: ['want 3'],
  },
  {
    name: 'an update that began later does not excuse that',
    objects: [progressing('dns', 600), version(30)],
    incidents: ['warning clusteroperator-stuck ClusterOperator dns'],
  },
  {
    name: 'nor does a pool that only has a cordoned node',
    objects: [progressing('dns', 600), updatingPool(610, 100), inHand({})],
    incidents: ['warning clusteroperator-stuck ClusterOperator dns'],
  },
  {
    name: "a large pool's update keeps operators Progressing",
    objects: [
      progressing('dns', 600),
      updatingPool(610, 60),
      inHand(beingUpdated),
    ],
  },
  {
    name: 'and so does one that has just ended',
    objects: [
      progressing('dns', 600),
      {
        ...pool(undefined),
        status: { conditions: [condition('Updating', 'False', 2)] },
      },
    ],
  },
  ...[12, 3].map(count => ({
    name: `an operator is Progressing while ${count} nodes have joined`,
    objects: [
      progressing('dns', 600),
      ...Array.from({ length: count }, (_, index) =>
        node(`new-${index}`, { age: 20 + 40 * index }),
      ),
    ],
    incidents:
      count > 3 ? [] : ['warning clusteroperator-stuck ClusterOperator dns'],
  })),
  {
    name: 'an operator that is Progressing in a stuck update adds no incident',
    objects: [progressing('dns', 500), version(600)],
    incidents: ['warning clusterversion-failing ClusterVersion version'],
  },
  {
    name: 'Progressing beside Degraded is the same fault',
    objects: [progressing('dns', 600, condition('Degraded', 'True', 100))],
    incidents: ['warning clusteroperator-degraded ClusterOperator dns'],
  },
  {
    name: 'a lost node explains the operators that wait for it',
    objects: [
      progressing('dns', 600),
      progressing('storage', 400),
      node('node-b', { silent: 605 }),
    ],
    incidents: ['warning node-lease-stale Node node-b'],
  },
];
