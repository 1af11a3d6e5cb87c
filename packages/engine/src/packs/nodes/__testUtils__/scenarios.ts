import {
  apiService,
  app,
  beingUpdated,
  condition,
  cordoned,
  is,
  lease,
  node,
  object,
  OLD,
  pod,
  podName,
  warning,
} from '../../../__testUtils__/objects';

const NO_NETWORK =
  'container runtime network not ready: cni plugin not initialized';
const notReady = (name, age) =>
  node(name, {
    age,
    conditions: [
      condition('Ready', 'False', age, 'KubeletNotReady', NO_NETWORK),
    ],
  });
const guarded = [
  app('shop/ledger', [is.ready()]),
  object('policy/v1', 'PodDisruptionBudget', 'shop/ledger', {
    spec: { minAvailable: 1, selector: { matchLabels: { app: 'ledger' } } },
    status: {
      disruptionsAllowed: 0,
      currentHealthy: 1,
      desiredHealthy: 1,
      expectedPods: 1,
    },
  }),
];

const updating = (name, annotations) =>
  node(name, {
    spec: cordoned(90),
    metadata: {
      annotations: Object.fromEntries(
        Object.entries({
          currentConfig: 'rendered-infra-1a',
          desiredConfig: 'rendered-infra-2b',
          ...annotations,
        }).map(([key, value]) => [
          `machineconfiguration.openshift.io/${key}`,
          value,
        ]),
      ),
    },
  });
const undrained = name =>
  updating(name, {
    state: 'Degraded',
    reason: `failed to drain node: ${name} after 1 hour`,
  });

export const scenarios = [
  {
    name: 'a joining node is activity',
    objects: [notReady('node-b', 2)],
    says: ['node-b is joining'],
  },
  {
    name: 'nodes without a network are put down to the plugin',
    objects: [
      notReady('node-a', 41),
      notReady('node-b', 40),
      pod('kube-system/network-a', is.crashing(40), {
        spec: { hostNetwork: true },
      }),
      app('kube-system/resolver', [is.waiting(40, 'ContainerCreating')]),
    ],
    incidents: ['warning pod-crashing Pod kube-system/network-a'],
    live: true,
  },
  {
    name: 'a node that an autoscaler removes is activity',
    objects: [
      node('node-a', {
        silent: 8,
        spec: cordoned(10, 'karpenter.sh/disrupted'),
      }),
    ],
    says: ['being removed by Karpenter'],
  },
  {
    name: 'a mere candidate for removal is not excused',
    objects: [
      node('node-a', {
        silent: 8,
        spec: { taints: [{ key: 'DeletionCandidateOfClusterAutoscaler' }] },
      }),
    ],
    incidents: ['warning node-lease-stale Node node-a'],
  },
  {
    name: 'a drain by hand excuses a replica with nowhere to go',
    objects: [
      node('node-a', { spec: cordoned(300) }),
      guarded,
      app('kube-system/spread', [
        is.unschedulable(300, '1 node(s) were unschedulable'),
      ]),
    ],
    says: ['node-a is cordoned'],
  },
  {
    name: 'a drain within its hour is activity',
    objects: [
      node('node-a', { spec: cordoned(20), metadata: beingUpdated }),
      guarded,
    ],
    says: ['being updated'],
  },
  {
    name: 'a budget blocks a drain',
    objects: [
      node('node-a', { spec: cordoned(90), metadata: beingUpdated }),
      guarded,
    ],
    incidents: ['warning drain-stuck PodDisruptionBudget shop/ledger'],
    says: ['node-a', podName('ledger')],
    live: true,
  },
  {
    name: 'a planned reboot does not excuse an older fault',
    objects: [
      node('node-b', { silent: 5, spec: cordoned(8), metadata: beingUpdated }),
      app('kube-system/spread', [
        is.unschedulable(300, '1 node(s) were unschedulable'),
      ]),
    ],
    incidents: [
      `warning pod-unschedulable Pod kube-system/${podName('spread')}`,
    ],
  },
  {
    name: 'a full disk explains its warnings',
    objects: [
      node('node-b', {
        conditions: [
          condition('Ready', 'True', OLD),
          condition('DiskPressure', 'True', 40),
        ],
      }),
      warning('Node', 'node-b', 'ImageGCFailed', 'wanted to free 2 GB'),
    ],
    incidents: ['warning node-pressure Node node-b'],
    live: true,
  },
  {
    name: 'a node has run out of addresses',
    objects: ['cart', 'ledger'].map(name => [
      app(`shop/${name}`, [is.waiting(40, 'ContainerCreating')]),
      warning(
        'Pod',
        `shop/${podName(name)}`,
        'FailedCreatePodSandBox',
        'no IP addresses available',
      ),
    ]),
    incidents: ['warning node-sandbox-failing Node node-a'],
    says: ['no IP addresses available'],
    live: true,
  },
  {
    name: 'a pod without a sandbox on a Ready node is put down to the plugin',
    objects: [
      pod('kube-system/network-a', is.crashing(40), {
        spec: { hostNetwork: true },
      }),
      app('kube-system/resolver', [is.waiting(40, 'ContainerCreating')]),
      warning(
        'Pod',
        `kube-system/${podName('resolver')}`,
        'FailedCreatePodSandBox',
        'connection refused',
      ),
    ],
    incidents: ['warning pod-crashing Pod kube-system/network-a'],
    live: true,
  },
  {
    name: 'a stuck removal names the pods that are left',
    objects: [
      node('node-a', { spec: cordoned(90, 'karpenter.sh/disrupted') }),
      app('shop/cart', [is.ready()]),
    ],
    incidents: ['warning drain-stuck Node node-a'],
    says: [`shop/${podName('cart')}`],
  },
  {
    name: 'a machine that the autoscaler stopped is quiet for good',
    objects: [
      node('node-b', {
        silent: 4000,
        spec: cordoned(
          4005,
          'ToBeDeletedByClusterAutoscaler',
          'node.cloudprovider.kubernetes.io/shutdown',
        ),
      }),
    ],
  },
  {
    name: 'a budget blocks the drain for a new layered image',
    objects: [
      updating('node-a', {
        desiredConfig: 'rendered-infra-1a',
        currentImage: 'example.com/os:1',
        desiredImage: 'example.com/os:2',
      }),
      guarded,
    ],
    incidents: ['warning drain-stuck PodDisruptionBudget shop/ledger'],
  },
  {
    name: 'stuck drains in one pool are one fault',
    objects: [
      undrained('node-b'),
      undrained('node-c'),
      updating('node-d', { state: 'Working', desiredDrain: 'drain-2b' }),
    ],
    incidents: ['warning drain-stuck MachineConfigPool infra'],
    says: ['3 nodes of MachineConfigPool infra cannot be drained'],
  },
  {
    name: 'a node of that pool with another error stays apart',
    objects: [
      undrained('node-b'),
      updating('node-c', { state: 'Unreconcilable', reason: 'bad ignition' }),
    ],
    incidents: [
      'warning drain-stuck Node node-b',
      'warning drain-stuck Node node-c',
    ],
  },
  {
    name: 'one budget that holds up two nodes is one fault',
    objects: [
      undrained('node-a'),
      undrained('node-b'),
      guarded,
      pod('shop/ledger-extra', is.ready(), {
        spec: { nodeName: 'node-b' },
        metadata: {
          ...guarded[0][1].metadata,
          name: 'ledger-extra',
        },
      }),
    ],
    incidents: ['warning drain-stuck PodDisruptionBudget shop/ledger'],
    says: ['blocks the drain of 2 nodes'],
  },
  {
    name: 'no Ready node is critical, and no node is blamed for another',
    objects: [
      notReady('node-a', 41),
      notReady('node-b', 40),
      notReady('node-c', 39),
    ],
    incidents: ['critical node-not-ready Node *'],
    noReadyNode: true,
    says: ['None of the 3 nodes is Ready', 'cni plugin'],
  },
  {
    name: 'so it is when they were lost one by one, with all that ran on them',
    objects: [
      node('node-a', { silent: 300 }),
      node('node-b', { silent: 100 }),
      node('node-c', { silent: 20 }),
      apiService(
        'usage.example.com',
        'tools/usage',
        condition('Available', 'False', 19, 'MissingEndpoints'),
      ),
    ],
    incidents: ['critical node-lease-stale Node *'],
    noReadyNode: true,
  },
  {
    name: 'some nodes without a network are one warning',
    objects: [notReady('node-b', 41), notReady('node-c', 40)],
    incidents: ['warning node-not-ready Node *'],
    says: ['2 nodes are NotReady'],
  },
  {
    name: 'a dead node is seen by its lease where Nodes are unread',
    objects: [
      lease('kube-node-lease/node-a', 'node-a', 40, {
        duration: 40,
        metadata: { ownerReferences: [{ kind: 'Node', name: 'node-a' }] },
      }),
    ],
    unread: ['Node'],
    incidents: ['warning node-lease-stale Node node-a'],
  },
  {
    name: 'one that is unread may be rebooting',
    objects: [
      lease('kube-node-lease/node-a', 'node-a', 10, {
        duration: 40,
        metadata: { ownerReferences: [{ kind: 'Node', name: 'node-a' }] },
      }),
    ],
    unread: ['Node'],
  },
];
