import {
  ago,
  app,
  is,
  object,
  pod,
  warning,
} from '../../../__testUtils__/objects';

export const DRIVER = 'disk.csi.example.com';
export const TEAMS = ['first', 'second', 'third'];
const storage = (kind, name, rest?) =>
  object('storage.k8s.io/v1', kind, name, rest);

export const storageClass = (name = 'fast', rest = {}) =>
  storage('StorageClass', name, {
    provisioner: DRIVER,
    volumeBindingMode: 'Immediate',
    ...rest,
  });

export const csiDriver = () => storage('CSIDriver', DRIVER, { spec: {} });

export const claim = (
  id,
  { age = 40, annotations = {}, spec = {}, status = { phase: 'Pending' } } = {},
) =>
  object('v1', 'PersistentVolumeClaim', id, {
    age,
    metadata: { annotations },
    spec: {
      accessModes: ['ReadWriteOnce'],
      resources: { requests: { storage: '1Gi' } },
      storageClassName: 'fast',
      ...spec,
    },
    status,
  });

export const volume = (name, spec = {}) =>
  object('v1', 'PersistentVolume', name, {
    spec: { storageClassName: 'fast', csi: { driver: DRIVER }, ...spec },
  });

export const attachment = (
  name,
  nodeName,
  { deleted = undefined, ...status } = {},
) =>
  storage('VolumeAttachment', `csi-${name}`, {
    metadata: { deletionTimestamp: deleted && ago(deleted) },
    spec: {
      attacher: DRIVER,
      nodeName,
      source: { persistentVolumeName: name },
    },
    status: { attached: true, ...status },
  });

export const controller = (statuses = [is.ready()]) =>
  app('disks/disk-controller', statuses, {
    spec: {
      containers: [
        { name: 'csi-provisioner', image: 'example.com/csi-provisioner' },
      ],
    },
  });

export const nodePlugin = (tolerations = []) =>
  object('apps/v1', 'DaemonSet', 'disks/disk-node', {
    spec: {
      selector: { matchLabels: { app: 'disk-node' } },
      template: {
        metadata: { labels: { app: 'disk-node' } },
        spec: {
          tolerations,
          containers: [
            { name: 'node-driver-registrar', image: 'example.com/registrar' },
          ],
        },
      },
    },
    status: {
      desiredNumberScheduled: 2,
      currentNumberScheduled: 2,
      numberReady: 2,
    },
  });

export const driver = () =>
  [storageClass(), csiDriver(), controller(), nodePlugin()].flat();

/** A pod that uses the claim `data` of its namespace. */
export const user = (team, status, spec = {}) =>
  pod(`${team}/db-0`, status, {
    age: 40,
    spec: {
      volumes: [{ name: 'data', persistentVolumeClaim: { claimName: 'data' } }],
      ...spec,
    },
  });

/** A pod on a node, its bound claim and volume, and a warning about that volume. */
export const mounting = (
  team,
  reason,
  message,
  { nodeName = 'node-a', from = 40 } = {},
) => [
  user(team, is.waiting(from, 'ContainerCreating'), { nodeName }),
  claim(`${team}/data`, {
    spec: { volumeName: `pv-${team}` },
    status: { phase: 'Bound' },
  }),
  volume(`pv-${team}`),
  warning(
    'Pod',
    `${team}/db-0`,
    reason,
    message.replace('VOLUME', `for volume "pv-${team}"`),
    { from },
  ),
];
