import { LogWriter } from '../../core/LogWriter';
import { ref } from '../../core/refs';
import { component } from '../../model/logs/logObjects';
import { logRules } from '../../model/logs/logRules';

/** CSI's sidecars, and the kubelet and the controller manager as they call a driver. */
// prettier-ignore
export const storageLogRules = logRules('storage', {
  rank: 116,
  blames: component('storage-driver'),
  runbook: 'log-storage-failing',
  rules: [
    {
      id: 'log-csi-driver-down',
      says: ['Still connecting', 'Lost connection to ', 'rror connecting to CSI driver', 'ailed to connect to the CSI driver'],
      pattern: /unix:\/\/|CSI driver/,
      ifLasting: true,
      endedBy: ['Probing CSI driver', 'CSI driver name', 'Detected CSI driver'],
      title: 'A CSI sidecar cannot reach its driver',
      means: "The driver's container, in the same pod, is not running or listens on another socket. Its volumes are not provisioned, attached or mounted.",
      next: 'kubectl -n NAMESPACE logs POD --all-containers --prefix --tail=30',
    },
    {
      id: 'log-csi-driver-unregistered',
      says: ['not found in the list of registered CSI drivers', 'does not contain driver'],
      ifLasting: true,
      title: 'A CSI driver is not registered on {node}',
      means: "The driver's node pod does not run there, or uses another kubelet folder. Pods with its volumes cannot start there.",
    },
    {
      id: 'log-provisioning-failing',
      says: ['failed to provision volume with StorageClass'],
      pattern: /with StorageClass "(?<name>[\w.-]{1,253})"/,
      blames: ({ name }) => ref('StorageClass', name, undefined, 'storage.k8s.io'),
      ifLasting: true,
      endedBy: ['uccessfully provisioned volume', 'successfully created PV'],
      title: 'Volumes of StorageClass {name} cannot be provisioned',
      means: 'Their claims stay Pending, and so do the pods that use them.',
    },
    {
      id: 'log-volume-held',
      says: ['Multi-Attach error', 'is still being used', 'VolumeInUse'],
      pattern: /Multi-Attach|rbd image|VolumeInUse/,
      ifLasting: true,
      endedBy: ['AttachVolume.Attach succeeded'],
      title: 'A volume is still attached to another node',
      means: 'Only one node can have it at a time, and the old pod or node has not let go. The new pod waits.',
    },
    {
      id: 'log-attach-failing',
      says: ['AttachVolume.Attach failed', 'failed to attach: ', 'DetachVolume.Detach failed', 'failed to detach: '],
      ifLasting: true,
      endedBy: ['AttachVolume.Attach succeeded'],
      title: 'Volumes cannot be attached or detached',
      means: 'The storage system or the cloud refuses, or the driver does not answer. Pods that need them stay in ContainerCreating.',
    },
    {
      id: 'log-csi-call-failing',
      says: ['GRPC error'],
      pattern: /code = (?:Internal|Unknown|Unavailable|DeadlineExceeded|PermissionDenied|Unauthenticated|ResourceExhausted|InvalidArgument)/,
      ifLasting: true,
      title: 'Calls to a CSI driver fail',
      means: 'The storage system refuses the driver or is out of its reach, so volumes are not provisioned, attached or mounted.',
    },
    {
      id: 'log-mount-failing',
      says: ['MountVolume.MountDevice failed', 'MountVolume.SetUp failed', 'MountVolume.WaitForAttach failed'],
      // These volumes come from the API server, and not from storage.
      unless: /kubernetes\.io\/(?:projected|configmap|secret|downward-api|host-path)|kube-api-access|(?:configmap|secret) (?:"|cache)|not registered|hostPath type/,
      ifLasting: true,
      title: 'Volumes cannot be mounted on {node}',
      means: 'The storage server is out of reach or refuses, or the node lacks a mount helper. Pods that need them stay in ContainerCreating.',
    },
  ],
});

// prettier-ignore
export const csiLog: LogWriter = {
  phrases: ['csi-provisioner.go', 'csi_handler.go', 'node_register.go'],
  routine: ['Probing CSI driver', 'uccessfully provisioned volume', 'Started provisioner controller', 'Starting CSI attacher', 'PluginRegistered:true'],
};
