import {
  ago,
  app,
  condition,
  is,
  object,
  podName,
  warning,
} from '../../../__testUtils__/objects';

const KARPENTER = 'karpenter.sh/v1';
const OPENSHIFT = 'machine.openshift.io/v1beta1';
const CAPI = 'cluster.x-k8s.io/v1beta1';
const FULL = '0/3 nodes are available: 3 Insufficient cpu.';
const TEAMS = ['shop', 'billing'];

/** A pod that has no room, and what an autoscaler says of it. */
const waiting = (team, age, reason, message, type = 'Normal') => [
  app(`${team}/web`, [is.unschedulable(age, FULL)]),
  { ...warning('Pod', `${team}/${podName('web')}`, reason, message), type },
];
const declined = why => team =>
  waiting(
    team,
    40,
    'NotTriggerScaleUp',
    `pod didn't trigger scale-up: 1 ${why}`,
  );
const nominated = (team, age) =>
  waiting(
    team,
    age,
    'Nominated',
    'Pod should schedule on: nodeclaim/general-x7k2p',
  );

const pool = (...conditions) =>
  object(KARPENTER, 'NodePool', 'general', {
    spec: {
      template: {
        spec: {
          nodeClassRef: {
            group: 'karpenter.k8s.aws',
            kind: 'EC2NodeClass',
            name: 'default',
          },
        },
      },
    },
    status: { conditions },
  });
const ready = condition('Ready', 'True', 900);
const claim = (...conditions) =>
  object(KARPENTER, 'NodeClaim', 'general-x7k2p', {
    age: 2,
    status: { conditions },
  });

const machine = (
  apiVersion,
  name,
  age,
  status,
  { metadata = {}, spec = {} } = {},
) =>
  object(apiVersion, 'Machine', `machines/${name}`, {
    age,
    metadata: {
      ownerReferences: [{ apiVersion, kind: 'MachineSet', name: 'infra' }],
      ...metadata,
    },
    spec,
    status,
  });

export const scenarios = [
  {
    name: 'nodes that are on their way in or out are quiet',
    objects: [
      pool(ready),
      claim(
        condition('Launched', 'True', 2),
        condition('Registered', 'Unknown', 2, 'NodeNotFound'),
      ),
      object(KARPENTER, 'NodeClaim', 'general-m4q8z', {
        age: 9000,
        metadata: { deletionTimestamp: ago(45) },
      }),
      nominated('shop', 2),
      waiting('billing', 3, 'TriggeredScaleUp', 'pod triggered scale-up'),
      machine(OPENSHIFT, 'new', 8, { phase: 'Provisioned' }),
      machine(
        CAPI,
        'old',
        9000,
        { phase: 'Deleting' },
        { metadata: { deletionTimestamp: ago(10) } },
      ),
    ],
  },
  {
    name: 'an autoscaler at its maximum explains the pods that wait',
    objects: TEAMS.map(declined('max node group size reached')),
    incidents: ['warning autoscaler-blocked Component cluster-autoscaler'],
    says: ['is at its maximum, with 2 pods'],
  },
  {
    name: 'a maximum that holds back one workload, which may fit no node at all, is information',
    objects: declined('max node group size reached')('shop'),
    incidents: ['info autoscaler-blocked Component cluster-autoscaler'],
  },
  {
    name: 'a pod that would fit no new node is no fault of the autoscaler',
    objects: declined('Insufficient cpu')('shop'),
    incidents: [`info pod-unschedulable Pod shop/${podName('web')}`],
  },
  {
    name: 'scale-ups that fail are quoted from the Events of the status ConfigMap',
    objects: [
      declined('in backoff after failed scale-up')('shop'),
      warning(
        'ConfigMap',
        'kube-system/cluster-autoscaler-status',
        'ScaleUpFailed',
        'quota of CPUs exceeded',
      ),
    ],
    incidents: ['warning autoscaler-blocked Component cluster-autoscaler'],
    says: ['quota of CPUs exceeded'],
  },
  {
    name: 'a node class explains its pool, and that the pods',
    objects: [
      object('karpenter.k8s.aws/v1', 'EC2NodeClass', 'default', {
        status: {
          conditions: [
            condition(
              'Ready',
              'False',
              50,
              'UnhealthyDependents',
              'SubnetsReady=False',
            ),
            condition(
              'SubnetsReady',
              'False',
              50,
              'SubnetsNotFound',
              'no subnet matches',
            ),
          ],
        },
      }),
      pool(condition('NodeClassReady', 'False', 50, 'UnhealthyDependents')),
      app('shop/web', [is.unschedulable(40, FULL)]),
    ],
    incidents: ['warning node-class-not-ready EC2NodeClass default'],
    says: ['no subnet matches'],
  },
  {
    name: 'a claim that is always young is dated by the pod that it was promised to',
    objects: [
      pool(ready),
      claim(
        condition(
          'Launched',
          'Unknown',
          2,
          'LaunchFailed',
          'vCPU limit reached',
        ),
      ),
      nominated('shop', 50),
    ],
    incidents: ['warning node-claim-stuck NodeClaim general-x7k2p'],
    says: ['vCPU limit reached'],
  },
  {
    name: 'a launch that failed when a node was last wanted is information',
    objects: [
      pool(
        ready,
        condition('NodeRegistrationHealthy', 'False', 900, 'LaunchFailed'),
      ),
    ],
    incidents: ['info node-pool-failing NodePool general'],
  },
  {
    name: 'a pool at its limits is known by the Warnings on its pods',
    objects: [
      pool(ready),
      TEAMS.map(team =>
        waiting(
          team,
          40,
          'FailedScheduling',
          'all available instance types exceed limits for nodepool (NodePool=general)',
          'Warning',
        ),
      ),
    ],
    incidents: ['warning node-pool-exhausted NodePool general'],
  },
  {
    name: 'the failed machines of a set are one fault, which explains the pod that asks for them',
    objects: [
      ['a', 'b'].map(name =>
        machine(
          OPENSHIFT,
          name,
          50,
          {
            phase: 'Failed',
            errorMessage: 'no such image',
            lastUpdated: ago(50),
          },
          { spec: { metadata: { labels: { role: 'infra' } } } },
        ),
      ),
      app(
        'kube-system/router',
        [
          is.unschedulable(
            40,
            "3 node(s) didn't match Pod's node affinity/selector",
          ),
        ],
        { spec: { nodeSelector: { role: 'infra' } } },
      ),
    ],
    incidents: ['warning machine-stuck MachineSet machines/infra'],
    says: ['no such image'],
  },
  {
    name: "a machine that stays Provisioning quotes its provider's object",
    objects: [
      machine(
        CAPI,
        'a',
        50,
        { phase: 'Provisioning' },
        {
          spec: {
            infrastructureRef: {
              apiVersion: 'infra.example.com/v1',
              kind: 'Vm',
              name: 'a',
            },
          },
        },
      ),
      object('infra.example.com/v1', 'Vm', 'machines/a', {
        status: {
          conditions: [
            condition('Ready', 'False', 50, 'CloneFailed', 'datastore is full'),
          ],
        },
      }),
    ],
    incidents: ['warning machine-stuck Machine machines/a'],
    says: ['datastore is full'],
  },
  {
    name: 'workers that wait for the control plane are its symptoms',
    objects: [
      machine(
        CAPI,
        'first',
        50,
        { phase: 'Provisioning' },
        {
          metadata: {
            labels: { 'cluster.x-k8s.io/control-plane': '' },
            ownerReferences: [],
          },
          spec: { clusterName: 'edge' },
        },
      ),
      ['a', 'b'].map(name =>
        machine(
          CAPI,
          name,
          50,
          {
            phase: 'Pending',
            conditions: [
              condition(
                'BootstrapReady',
                'False',
                50,
                'WaitingForControlPlaneAvailable',
              ),
            ],
          },
          { spec: { clusterName: 'edge' } },
        ),
      ),
    ],
    incidents: ['warning machine-stuck Machine machines/first'],
  },
  {
    name: "machines that wait for their cluster's infrastructure are one fault",
    objects: ['a', 'b'].map(name =>
      machine(
        CAPI,
        name,
        50,
        {
          phase: 'Pending',
          conditions: [
            condition(
              'BootstrapReady',
              'False',
              50,
              'WaitingForClusterInfrastructure',
            ),
          ],
        },
        { spec: { clusterName: 'edge' } },
      ),
    ),
    incidents: ['warning machine-stuck Cluster machines/edge'],
  },
  {
    name: 'a deletion that hangs is blamed on the budget in its way',
    objects: [
      machine(
        CAPI,
        'a',
        9000,
        { phase: 'Deleting', nodeRef: { name: 'node-a' } },
        { metadata: { deletionTimestamp: ago(200) } },
      ),
      app('shop/db', [is.ready()]),
      object('policy/v1', 'PodDisruptionBudget', 'shop/db', {
        spec: { selector: { matchLabels: { app: 'db' } } },
        status: { disruptionsAllowed: 0 },
      }),
    ],
    incidents: ['warning machine-stuck PodDisruptionBudget shop/db'],
  },
  {
    name: 'a set that cannot make machines says so',
    objects: [
      object(OPENSHIFT, 'MachineSet', 'openshift-machine-api/infra', {
        status: { errorMessage: 'the selector does not match the template' },
      }),
    ],
    incidents: [
      'warning machine-set-failing MachineSet openshift-machine-api/infra',
    ],
  },
  {
    name: 'scale-ups that bring no node, with no warning left',
    objects: TEAMS.map(team =>
      waiting(
        team,
        40,
        'TriggeredScaleUp',
        'pod triggered scale-up: [{general 3->4 (max: 9)}]',
      ),
    ),
    incidents: ['warning autoscaler-blocked Component cluster-autoscaler'],
    says: ['fails to add nodes'],
  },
  {
    name: 'an old failure is not why a pod that fits no group waits',
    objects: [
      app('shop/web', [
        is.unschedulable(
          300,
          "3 node(s) didn't match Pod's node affinity/selector.",
        ),
      ]),
      declined('max node group size reached')('shop')[1],
      warning(
        'ConfigMap',
        'kube-system/cluster-autoscaler-status',
        'ScaleUpTimedOut',
        'Nodes failed to register',
        { count: 1, from: 50, to: 50 },
      ),
    ],
    incidents: ['info autoscaler-blocked Component cluster-autoscaler'],
  },
  {
    name: 'claims that are replaced before they join are always young',
    objects: [
      pool(ready),
      claim(
        condition('Launched', 'True', 2),
        condition('Registered', 'Unknown', 2, 'NodeNotFound'),
      ),
      nominated('shop', 60),
      {
        ...warning(
          'Pod',
          `shop/${podName('web')}`,
          'Earlier',
          'Pod should schedule on: nodeclaim/general-b4c5d',
          { from: 50, to: 35 },
        ),
        reason: 'Nominated',
        type: 'Normal',
      },
    ],
    incidents: ['warning node-claim-stuck NodeClaim general-x7k2p'],
  },
];
