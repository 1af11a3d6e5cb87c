import {
  app,
  condition,
  is,
  node,
  object,
  pod,
  podName,
  warning,
} from '../../../__testUtils__/objects';
import { Scenario } from '../../../__testUtils__/scenarios';
import {
  attachment,
  claim,
  controller,
  csiDriver,
  driver,
  DRIVER,
  mounting,
  nodePlugin,
  storageClass,
  TEAMS,
  user,
  volume,
} from './objects';

const UNBOUND =
  '0/3 nodes are available: pod has unbound immediate PersistentVolumeClaims.';
const UNREGISTERED = `MountVolume.MountDevice failed VOLUME : kubernetes.io/csi: attacher.MountDevice failed to create newCsiDriverClient: driver name ${DRIVER} not found in the list of registered CSI drivers`;
const MULTI_ATTACH =
  "Multi-Attach error VOLUME Volume is already exclusively attached to one node and can't be attached to another";
const ZONE_CONFLICT =
  '0/3 nodes are available: 3 node(s) had volume node affinity conflict.';
const LATE = { volumeBindingMode: 'WaitForFirstConsumer' };
const rpc = (code, text) => `rpc error: code = ${code} desc = ${text}`;

const waiting = (team, options?) => [
  claim(`${team}/data`, options),
  user(team, is.unschedulable(40, UNBOUND)),
];
const failing = (team, code, text) => [
  ...waiting(team),
  warning(
    'PersistentVolumeClaim',
    `${team}/data`,
    'ProvisioningFailed',
    `failed to provision volume with StorageClass "fast": ${rpc(code, text)}`,
  ),
];
const bound = (team, conditions = []) =>
  claim(`${team}/data`, {
    spec: { volumeName: `pv-${team}` },
    status: { phase: 'Bound', conditions },
  });
const inZone = team => [
  bound(team),
  user(team, is.unschedulable(40, ZONE_CONFLICT)),
  volume(`pv-${team}`, {
    nodeAffinity: {
      required: {
        nodeSelectorTerms: [
          {
            matchExpressions: [
              { key: 'zone', operator: 'In', values: ['zone-2'] },
            ],
          },
        ],
      },
    },
  }),
];

export const scenarios: Scenario[] = [
  {
    name: 'claims that wait for their first pod',
    objects: [
      storageClass('fast', LATE),
      TEAMS.map(team => claim(`${team}/data`, { age: 9000 })),
    ],
  },
  {
    name: 'an old claim whose first pod has just come',
    objects: [
      storageClass('fast', LATE),
      claim('first/data', {
        age: 9000,
        annotations: { 'volume.kubernetes.io/selected-node': 'node-a' },
      }),
      {
        ...warning(
          'PersistentVolumeClaim',
          'first/data',
          'ExternalProvisioning',
          'Waiting',
          { from: 1, count: 2 },
        ),
        type: 'Normal',
      },
    ],
  },
  {
    name: 'a claim that is being filled from elsewhere',
    objects: [
      driver(),
      waiting('first', { spec: { dataSourceRef: { kind: 'Import' } } }),
      warning('Pod', 'first/db-0', 'FailedScheduling', UNBOUND),
    ],
    incidents: ['info claim-pending PersistentVolumeClaim first/data'],
  },
  {
    name: 'one team’s misspelt class',
    objects: [
      driver(),
      waiting('first', { spec: { storageClassName: 'fsat' } }),
    ],
    incidents: ['info claim-pending PersistentVolumeClaim first/data'],
    says: ['StorageClass fsat, which does not exist'],
  },
  {
    name: 'a class that everyone uses is gone',
    objects: [storageClass('slow'), TEAMS.map(team => waiting(team))],
    incidents: ['warning storage-class-missing StorageClass fast'],
    says: ['3 claims in 3 namespaces', 'The cluster has slow'],
  },
  {
    name: 'no default class',
    objects: [
      driver(),
      TEAMS.map(team =>
        waiting(team, { spec: { storageClassName: undefined } }),
      ),
    ],
    incidents: ['warning storage-class-missing StorageClass fast'],
    says: ['no default StorageClass'],
  },
  {
    name: 'a provisioner that its cloud refuses',
    objects: [
      driver(),
      failing(
        'first',
        'Internal',
        'AccessDenied: the role may not create disks',
      ),
    ],
    incidents: ['warning provisioning-failing StorageClass fast'],
    says: ['the role may not create disks'],
  },
  {
    name: 'two teams that each ask for the impossible',
    objects: [
      driver(),
      failing('first', 'InvalidArgument', 'too small'),
      failing('second', 'OutOfRange', 'too large'),
    ],
    incidents: [
      'info claim-pending PersistentVolumeClaim first/data',
      'info claim-pending PersistentVolumeClaim second/data',
    ],
  },
  {
    name: 'a class with a parameter that its driver rejects',
    objects: [
      driver(),
      TEAMS.map(team =>
        failing(team, 'InvalidArgument', 'unknown parameter tier'),
      ),
    ],
    incidents: ['warning provisioning-failing StorageClass fast'],
  },
  {
    name: 'a class whose driver was never installed',
    objects: [
      storageClass(),
      object('storage.k8s.io/v1', 'CSIDriver', 'other.example.com'),
      TEAMS.map(team => waiting(team)),
    ],
    incidents: ['warning provisioning-failing StorageClass fast'],
    says: ['may not be installed'],
  },
  {
    name: 'a controller that crashes',
    objects: [
      driver(),
      controller([is.crashing(50)]),
      TEAMS.map(team => waiting(team)),
    ],
    incidents: [
      'warning pod-crashing Pod disks/disk-controller-7c9d5b6f4-bcdfg',
    ],
    says: ['does not answer claims'],
  },
  {
    name: 'a controller that is scaled to zero',
    objects: [
      storageClass(),
      nodePlugin(),
      controller([]),
      TEAMS.map(team => waiting(team)),
    ],
    incidents: [
      'warning storage-controller-stopped Deployment disks/disk-controller',
    ],
  },
  {
    name: 'a node plugin that does not tolerate a taint',
    objects: [
      driver(),
      node('node-a', {
        spec: { taints: [{ key: 'gpu', effect: 'NoSchedule' }] },
      }),
      TEAMS.map(team => mounting(team, 'FailedMount', UNREGISTERED)),
    ],
    incidents: ['warning csi-driver-not-registered DaemonSet disks/disk-node'],
    says: ['on node node-a', 'the taint gpu:NoSchedule'],
  },
  {
    name: 'a node plugin that cannot pull its image',
    objects: [
      driver(),
      pod('disks/disk-node-bcdfg', is.waiting(45, 'ImagePullBackOff'), {
        metadata: { labels: { app: 'disk-node' } },
      }),
      mounting('first', 'FailedMount', UNREGISTERED),
    ],
    incidents: ['warning pod-image-pull Pod disks/disk-node-bcdfg'],
  },
  {
    name: 'a new node whose plugin is still starting',
    objects: [
      driver(),
      TEAMS.map(team =>
        mounting(team, 'FailedMount', UNREGISTERED, { from: 2 }),
      ),
    ],
  },
  {
    name: 'volumes that attach nowhere',
    objects: [
      driver(),
      TEAMS.map((team, index) =>
        mounting(
          team,
          'FailedAttachVolume',
          `AttachVolume.Attach failed VOLUME : ${rpc('Internal', 'the array is read-only')}`,
          {
            nodeName: index ? 'node-b' : 'node-a',
          },
        ),
      ),
    ],
    incidents: [`warning volume-failing CSIDriver ${DRIVER}`],
    says: ['cannot be attached', 'the array is read-only'],
  },
  {
    name: 'a node that cannot mount',
    objects: [
      driver(),
      TEAMS.map(team =>
        mounting(
          team,
          'FailedMount',
          `MountVolume.SetUp failed VOLUME : ${rpc('Internal', 'iscsiadm is missing')}`,
        ),
      ),
    ],
    incidents: ['warning volume-failing Node node-a'],
  },
  {
    name: 'one damaged file system',
    objects: [
      driver(),
      mounting(
        'first',
        'FailedMount',
        `MountVolume.MountDevice failed VOLUME : ${rpc('Internal', 'fsck found errors')}`,
      ),
    ],
    incidents: ['info volume-failing PersistentVolume pv-first'],
  },
  {
    name: 'a volume that its driver cannot detach',
    objects: [
      driver(),
      mounting('first', 'FailedAttachVolume', MULTI_ATTACH),
      attachment('pv-first', 'retired', {
        deleted: 45,
        detachError: { message: rpc('Internal', 'no such machine') },
      }),
    ],
    incidents: ['warning volume-not-detached VolumeAttachment csi-pv-first'],
    says: ['the deleted node retired', 'no such machine', 'Multi-Attach'],
  },
  {
    name: 'a volume that a dead node holds',
    objects: [
      driver(),
      node('node-b', { silent: 50 }),
      mounting('first', 'FailedAttachVolume', MULTI_ATTACH),
      attachment('pv-first', 'node-b'),
    ],
    incidents: ['warning node-lease-stale Node node-b'],
    says: ['Volume pv-first stays attached'],
  },
  {
    name: 'a volume that is moving between nodes',
    objects: [
      driver(),
      mounting('first', 'FailedAttachVolume', MULTI_ATTACH, { from: 3 }),
      attachment('pv-first', 'node-b', { deleted: 2 }),
    ],
  },
  {
    name: 'volumes in a zone that has no node',
    objects: [driver(), TEAMS.map(inZone)],
    incidents: ['warning volume-unschedulable StorageClass fast'],
    says: ['zone-2, which has no node'],
  },
  {
    name: 'nodes at their limit of volumes',
    objects: [
      storageClass(),
      csiDriver(),
      object('storage.k8s.io/v1', 'CSINode', 'node-a', {
        spec: { drivers: [{ name: DRIVER, allocatable: { count: 25 } }] },
      }),
      TEAMS.map(team => [
        bound(team),
        user(
          team,
          is.unschedulable(
            40,
            '0/3 nodes are available: 3 node(s) exceed max volume count.',
          ),
        ),
      ]),
    ],
    incidents: [`warning volume-unschedulable CSIDriver ${DRIVER}`],
  },
  {
    name: 'a class of local disks that is full',
    objects: [
      storageClass('fast', LATE),
      TEAMS.map(team => [
        claim(`${team}/data`),
        user(
          team,
          is.unschedulable(
            40,
            '0/3 nodes are available: 3 node(s) did not have enough free storage.',
          ),
        ),
      ]),
    ],
    incidents: ['warning volume-unschedulable StorageClass fast'],
  },
  {
    name: 'volumes that cannot grow',
    objects: [
      driver(),
      TEAMS.map(team =>
        bound(team, [
          condition(
            'ControllerResizeError',
            'True',
            60,
            undefined,
            rpc('Internal', 'the pool is full'),
          ),
        ]),
      ),
    ],
    incidents: ['warning volume-resize-failing StorageClass fast'],
    says: ['the pool is full'],
  },
  {
    name: 'a grown disk whose file system waits for a pod',
    objects: [
      driver(),
      bound('first', [condition('FileSystemResizePending', 'True', 9000)]),
    ],
  },
  {
    name: 'a volume that stays attached, after the warning on its pod has expired',
    objects: [
      driver(),
      bound('first'),
      user('first', is.waiting(150, 'ContainerCreating')),
      attachment('pv-first', 'node-b', {
        deleted: 150,
        detachError: { message: 'deadline exceeded' },
      }),
    ],
    incidents: ['warning volume-not-detached VolumeAttachment csi-pv-first'],
  },
  {
    name: 'the storage system beside a driver is down',
    objects: [
      driver(),
      app('disks/manager', [is.crashing(60)]),
      TEAMS.map(team =>
        failing(team, 'Internal', 'the backend does not answer'),
      ),
    ],
    incidents: [`warning pod-crashing Pod disks/${podName('manager')}`],
  },
];
