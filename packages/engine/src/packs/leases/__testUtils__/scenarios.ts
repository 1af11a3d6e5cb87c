import {
  ago,
  app,
  condition,
  csr,
  is,
  lease,
  node,
  object,
  pod,
  podName,
  service,
  warning,
  webhook,
} from '../../../__testUtils__/objects';

const HOLDER = `${podName('sync')}_id`;
const GONE = 'sync-5f6b7c8d9-vwxzz_id';
const RBAC = 'rbac.authorization.k8s.io';
const rights = verbs => [
  object(`${RBAC}/v1`, 'Role', 'tools/election', {
    rules: [
      { apiGroups: ['coordination.k8s.io'], resources: ['leases'], verbs },
    ],
  }),
  object(`${RBAC}/v1`, 'RoleBinding', 'tools/election', {
    roleRef: { apiGroup: RBAC, kind: 'Role', name: 'election' },
    subjects: [{ kind: 'ServiceAccount', name: 'sync', namespace: 'tools' }],
  }),
];

const overlooked = (spec = {}) =>
  [40, 25].map(age =>
    pod(`shop/report-${age}`, { phase: 'Pending' }, { age, spec }),
  );
const OVERLOOKED = [
  'info pod-unschedulable Pod shop/report-25',
  'info pod-unschedulable Pod shop/report-40',
];

const released = (name, age) =>
  lease(`kube-system/${name}`, '', age, { duration: 1 });
const controlPlane = node('node-a', {
  metadata: { labels: { 'node-role.kubernetes.io/control-plane': '' } },
});
const staticPod = (name, status, age?) =>
  pod(
    `kube-system/${name}-node-a`,
    {
      ...status,
      conditions: [
        ...status.conditions,
        condition('PodScheduled', 'True', age ?? 600),
      ],
    },
    {
      age,
      spec: { hostNetwork: true },
      metadata: {
        ownerReferences: [
          { apiVersion: 'v1', kind: 'Node', name: 'node-a', uid: 'uid' },
        ],
      },
    },
  );
const DAYS = 24 * 60;

export const scenarios = [
  {
    name: 'a hosted scheduler is judged by renewal alone',
    objects: [lease('kube-system/kube-scheduler', 'host-1_id', 30)],
    incidents: [
      'critical leader-lease-expired Lease kube-system/kube-scheduler',
    ],
    live: true,
  },
  {
    name: 'leaders that stop together are one incident',
    objects: [
      lease('kube-system/kube-scheduler', 'host-1_id', 30.1),
      lease('kube-system/kube-controller-manager', 'host-1_id', 30),
    ],
    incidents: ['critical leader-lease-expired Component control-plane'],
    says: ['kube-controller-manager and kube-scheduler', 'their host host-1'],
  },
  {
    name: 'a wedged leader',
    objects: [
      lease('tools/lock', HOLDER, 30),
      app('tools/sync', [is.ready()]),
      rights(['get', 'create', 'update']),
    ],
    incidents: ['warning leader-lease-expired Lease tools/lock'],
    says: ['wedged'],
    live: true,
  },
  {
    name: 'a leader that may not renew',
    objects: [
      lease('tools/lock', HOLDER, 30),
      app('tools/sync', [is.ready()]),
      rights(['get', 'create']),
    ],
    incidents: ['warning leader-lease-forbidden ServiceAccount tools/sync'],
    says: ['may not update leases', 'Role tools/election'],
    live: true,
  },
  {
    name: 'a lease in kube-system leads to a crashing pod elsewhere',
    objects: [
      lease('kube-system/lock', GONE, 30),
      app('tools/sync', [is.crashing(30)]),
    ],
    incidents: [`warning pod-crashing Pod tools/${podName('sync')}`],
    live: true,
  },
  {
    name: 'a restarted leader waits for its former self',
    objects: [
      lease('tools/lock', HOLDER, 9, { duration: 270 }),
      app('tools/sync', [is.ready(4)]),
    ],
    says: ['waiting for its next leader'],
  },
  {
    name: 'a handover is activity, however many came before',
    objects: [
      lease('tools/lock', HOLDER, 0, {
        leaseTransitions: 200,
        acquireTime: ago(2),
      }),
    ],
    says: ['took over lease tools/lock'],
  },
  {
    name: 'a leader keeps changing',
    objects: [
      lease('tools/lock', HOLDER, 0, {
        age: 90,
        leaseTransitions: 30,
        acquireTime: ago(2),
      }),
    ],
    incidents: ['warning leader-lease-flapping Lease tools/lock'],
  },
  {
    name: 'leases that nothing wants are quiet',
    objects: [
      lease('tools/released', '', 300, { duration: 1 }),
      lease('tools/uninstalled', 'other-5f6b7c8d9-vwxzz_id', 300),
      lease('tools/old-bucket', GONE, 300),
      lease('tools/new-bucket', HOLDER, 0),
      app('tools/sync', [is.ready()]),
      lease('tools/paused', 'paused-5f6b7c8d9-vwxzz_id', 300),
      app('tools/paused', [], { replicas: 0 }),
      lease('kube-node-lease/removed', 'removed', 300),
      lease('kube-system/apiserver-x', 'apiserver-x_id', 90, {
        metadata: {
          labels: { 'apiserver.kubernetes.io/identity': 'kube-apiserver' },
        },
      }),
    ],
  },
  {
    name: 'a hung webhook on leases unseats the control plane, whose endpoints then lie',
    objects: [
      lease('kube-system/kube-controller-manager', 'host-1_id', 30),
      webhook('audit', 'tools/audit', {
        group: '*',
        resource: '*',
        failurePolicy: 'Ignore',
      }),
      service('tools/audit', true),
      app('tools/audit', [is.unready(30)]),
    ],
    incidents: [`critical pod-not-ready Pod tools/${podName('audit')}`],
  },
  {
    name: 'a silent node',
    objects: [node('node-b', { silent: 20 })],
    incidents: ['warning node-lease-stale Node node-b'],
    live: true,
  },
  {
    name: 'nodes that fell silent at different times stay apart',
    objects: [node('node-b', { silent: 20 }), node('node-c', { silent: 200 })],
    incidents: [
      'warning node-lease-stale Node node-b',
      'warning node-lease-stale Node node-c',
    ],
  },
  {
    name: 'all heartbeats stop at once',
    objects: [
      node('node-a', { silent: 20.2 }),
      node('node-b', { silent: 20.1 }),
      node('node-c', { silent: 20 }),
      // With no node up, three leaders that renew tell a file's time.
      lease('kube-system/cloud-controller-manager', 'host-1_id', 0),
    ],
    incidents: ['critical node-leases-all-stale Node *'],
    noReadyNode: true,
    live: true,
  },
  {
    name: 'an old lease on a Ready node is a slow clock',
    objects: [
      node('node-a', { renewed: 45 }),
      lease('tools/lock', HOLDER, 45),
      app('tools/sync', [is.ready()]),
    ],
    incidents: ['warning node-clock-skew Node node-a'],
    says: ['45 min behind'],
  },
  {
    name: 'a fast clock',
    objects: [node('node-b', { renewed: -20 })],
    incidents: ['warning node-clock-skew Node node-b'],
    says: ['20 min ahead'],
  },
  {
    name: 'a scheduler renews its lease and schedules nothing',
    objects: overlooked(),
    incidents: ['critical scheduler-idle Lease kube-system/kube-scheduler'],
    says: ['still renews'],
  },
  {
    name: 'a scheduler released its lease and did not come back',
    objects: [released('kube-scheduler', 45), overlooked()],
    incidents: [
      'critical leader-lease-expired Lease kube-system/kube-scheduler',
    ],
    says: ['released'],
  },
  {
    name: 'a scheduler that placed a newer pod is not idle',
    objects: [
      overlooked(),
      pod(
        'shop/newer',
        { conditions: [condition('PodScheduled', 'True', 5)] },
        { age: 5 },
      ),
    ],
    incidents: OVERLOOKED,
  },
  {
    name: 'pods that wait for another scheduler do not accuse the default one',
    objects: overlooked({ schedulerName: 'batch' }),
    incidents: OVERLOOKED,
  },
  {
    name: 'a dead cloud controller manager explains pods that wait for an uninitialized node',
    objects: [
      lease('kube-system/cloud-controller-manager', 'host-1_id', 60),
      app('kube-system/storage', [
        is.unschedulable(
          40,
          '0/3 nodes are available: 3 node(s) had untolerated taint {node.cloudprovider.kubernetes.io/uninitialized: true}.',
        ),
      ]),
    ],
    incidents: [
      'warning leader-lease-expired Lease kube-system/cloud-controller-manager',
    ],
  },

  {
    name: 'a released lease of the controller manager is a fault with nothing waiting',
    objects: [released('kube-controller-manager', 30)],
    incidents: [
      'critical leader-lease-expired Lease kube-system/kube-controller-manager',
    ],
    says: ['released', 'hosted control plane'],
    live: true,
  },
  {
    name: 'a released lease leads to the static pod that cannot start again',
    objects: [
      controlPlane,
      released('kube-scheduler', 30),
      staticPod('kube-scheduler', is.crashing(30), 30),
    ],
    incidents: ['critical pod-crashing Pod kube-system/kube-scheduler-node-a'],
  },
  {
    name: 'a scheduler that has just released its lease is restarting',
    objects: [released('kube-scheduler', 4)],
    says: ['waiting for its next leader'],
  },
  {
    name: 'a control plane that has worked for days without its leases has election switched off',
    objects: [
      released('kube-scheduler', 9 * DAYS),
      lease('kube-system/kube-controller-manager', 'host-1_id', 9 * DAYS),
      app('shop/cart', [is.ready(60)], { age: 60 }),
    ],
  },
  {
    name: 'so has a scheduler that was restarted and has placed a pod since',
    objects: [
      controlPlane,
      released('kube-scheduler', 90),
      staticPod('kube-scheduler', is.ready(89), 89),
      app('shop/cart', [is.ready(60)], { age: 60 }),
    ],
  },
  {
    name: 'a scheduler without election that stops is seen by the pods that wait',
    objects: [
      released('kube-scheduler', 9 * DAYS),
      app('shop/cart', [is.ready(60)], { age: 60 }),
      overlooked(),
    ],
    incidents: ['critical scheduler-idle Lease kube-system/kube-scheduler'],
    says: ['runs without lease'],
  },
  {
    name: 'a new pod that is still Pending does not excuse a scheduler',
    objects: [
      released('kube-scheduler', 90),
      app('shop/cart', [{ phase: 'Pending' }], { age: 60 }),
    ],
    incidents: [
      'critical leader-lease-expired Lease kube-system/kube-scheduler',
    ],
  },
  {
    name: 'a rollout does not excuse a lease that had expired before it',
    objects: [
      lease('tools/lock', GONE, 120),
      app('tools/sync', [is.ready(60)], { age: 60 }),
    ],
    incidents: ['warning leader-lease-expired Lease tools/lock'],
  },
  {
    name: 'a new static pod does not show that the scheduler works',
    objects: [overlooked(), staticPod('proxy', is.ready(5), 5)],
    incidents: ['critical scheduler-idle Lease kube-system/kube-scheduler'],
  },
  {
    name: 'a lease that a sound rollout left behind alerts nobody',
    objects: [
      lease('tools/lock', GONE, 120),
      app('tools/sync', [is.ready(120)], { age: 121 }),
    ],
    incidents: ['info leader-lease-expired Lease tools/lock'],
    says: ['switched off'],
  },
  {
    name: 'a rollout that lost the right to its lease does',
    objects: [
      lease('tools/lock', GONE, 120),
      app('tools/sync', [is.ready(120)], { age: 121 }),
      rights(['get']),
    ],
    incidents: ['warning leader-lease-forbidden ServiceAccount tools/sync'],
  },
  {
    name: 'a pod of the same revision as the last leader must take over',
    objects: [
      lease('tools/lock', `${podName('sync', 1)}_id`, 120),
      app('tools/sync', [is.ready(120)], { age: 121 }),
    ],
    incidents: ['warning leader-lease-expired Lease tools/lock'],
  },
  {
    name: 'an old lease of a ready workload is quiet though its pods were not collected',
    objects: [
      lease('tools/lock', GONE, 9 * DAYS),
      app('tools/sync', [is.ready()])[0],
    ],
  },
  {
    name: 'the leases of one program lapse together',
    objects: [
      lease('tools/bucket-0', HOLDER, 30),
      lease('tools/bucket-1', HOLDER, 30.1),
      app('tools/sync', [is.ready()]),
    ],
    incidents: ['warning leader-lease-expired Deployment tools/sync'],
  },
  {
    name: 'an operator released its lease, and its successor cannot start',
    objects: [
      lease('tools/4f1c.example.com', '', 40, { duration: 1 }),
      app('tools/sync', [is.waiting(40, 'ImagePullBackOff')], { age: 40 }),
      app('tools/docs', [is.ready()]),
    ],
    incidents: [`warning pod-image-pull Pod tools/${podName('sync')}`],
    says: ['sync has no leader'],
    live: true,
  },
  {
    name: 'or its successor has been refused for days',
    objects: [
      lease('tools/4f1c.example.com', '', 3 * DAYS, { duration: 1 }),
      app('tools/sync', [], { replicas: 1, refused: 'exceeded quota' }),
    ],
    incidents: ['warning pods-not-created Deployment tools/sync'],
  },
  {
    name: 'or its successor is ready, but may not take the lease',
    objects: [
      lease('tools/sync-lock', '', 40, { duration: 1 }),
      app('tools/sync', [is.ready(40)], { age: 40 }),
      rights(['get']),
    ],
    incidents: ['warning leader-lease-forbidden ServiceAccount tools/sync'],
  },
  {
    name: 'a successor has ten minutes to start',
    objects: [
      lease('tools/sync-lock', '', 4, { duration: 1 }),
      app('tools/sync', [is.waiting(4, 'ContainerCreating')], { age: 4 }),
    ],
    says: ['waiting for its next leader'],
  },
  {
    name: "a stopped operator's released lease does not promote a neighbour's crash",
    objects: [
      lease('tools/4f1c.example.com', '', 300, { duration: 1 }),
      app('tools/sync', [], { replicas: 0 }),
      app('tools/docs', [is.crashing(40)]),
    ],
    incidents: [`info pod-crashing Pod tools/${podName('docs')}`],
  },
  ...[
    ['together', [9000, 9000.1, 9000.2]],
    ['one by one', [9000, 9004, 9008]],
  ].map(([how, ages]) => ({
    name: `certificates expired while the nodes were off, having stopped ${how}`,
    objects: [
      ['a', 'b', 'c'].map((letter, index) => [
        node(`node-${letter}`, { silent: ages[index] }),
        csr(
          `request-${letter}`,
          'kube-apiserver-client-kubelet',
          `system:node:node-${letter}`,
          4 + index,
          'Pending',
          { username: 'system:serviceaccount:mco:node-bootstrapper' },
        ),
      ]),
      lease('approver/machine-approver-leader', 'node-a_id', 9000),
      lease('kube-system/lock', HOLDER, 9002),
      app('tools/sync', [is.ready()]),
    ],
    incidents: ['critical csr-pending CertificateSigningRequest request-a'],
    says: ['its certificate has expired'],
    noReadyNode: true,
  })),
  {
    name: 'a restart beside a lease that was released long ago is quiet',
    objects: [
      lease('tools/4f1c.example.com', '', 3 * DAYS, { duration: 1 }),
      app('tools/sync', [is.unready(1)]),
    ],
  },
  {
    name: 'a scheduler and a controller manager that both crash are one fault',
    objects: [
      controlPlane,
      ['kube-scheduler', 'kube-controller-manager'].map((name, index) => [
        lease(`kube-system/${name}`, 'node-a', 4 + index),
        staticPod(name, is.crashing(30)),
      ]),
    ],
    incidents: ['critical pod-crashing Component control-plane'],
  },
  {
    name: 'where pods were not read, their warnings explain a lease',
    unread: ['Pod'],
    objects: [
      lease('kube-system/kube-scheduler', 'node-a_id', 30),
      warning(
        'Pod',
        'kube-system/kube-scheduler-node-a',
        'BackOff',
        'restarting',
      ),
    ],
    incidents: [
      'critical event-recurring Pod kube-system/kube-scheduler-node-a',
    ],
  },
  {
    name: 'where leases were not read, the pods of a signer explain its requests',
    unread: ['Lease'],
    objects: [
      staticPod('kube-controller-manager', is.crashing(30)),
      csr('request', 'kubelet-serving', 'system:node:node-b', 20, 'Approved'),
    ],
    incidents: [
      'warning pod-crashing Pod kube-system/kube-controller-manager-node-a',
    ],
  },
  {
    name: 'a dead cloud controller manager explains pods that an unnamed taint keeps off',
    objects: [
      lease('kube-system/cloud-controller-manager', 'host-1_id', 60),
      node('node-b', {
        spec: {
          taints: [
            {
              key: 'node.cloudprovider.kubernetes.io/uninitialized',
              effect: 'NoSchedule',
            },
          ],
        },
      }),
      app('kube-system/storage', [
        is.unschedulable(40, '1 node(s) had untolerated taint(s).'),
      ]),
    ],
    incidents: [
      'warning leader-lease-expired Lease kube-system/cloud-controller-manager',
    ],
  },
  {
    name: 'a dead scheduler is seen without leases',
    objects: overlooked(),
    unread: ['Lease'],
    incidents: ['critical scheduler-idle Component kube-scheduler'],
    says: ['No lease of kube-scheduler'],
  },
  {
    name: 'a lease leads to its static pod where Nodes are unread',
    objects: [
      lease('kube-system/kube-scheduler', 'node-a_1', 30),
      staticPod('kube-scheduler', is.crashing(30), 30),
    ],
    unread: ['Node'],
    incidents: ['critical pod-crashing Pod kube-system/kube-scheduler-node-a'],
  },
];
