import { ClusterSize } from '../ClusterSize';
import { Series } from './Series';
import {
  addressOf,
  condition,
  HOUR,
  imageOf,
  madeAt,
  MINUTE,
  nodeName,
  noise,
  tag,
  times,
  timestamp,
  uidOf,
} from './values';

/** A kubelet reports its 50 largest images, which are most of a Node. */
const IMAGES = times(50, index => ({
  names: [imageOf(`component-${index}`), imageOf(`mirror/component-${index}`)],
  sizeBytes: 400_000_000 + index * 7_654_321,
}));
const CONDITIONS = [
  condition(
    'MemoryPressure',
    'False',
    'KubeletHasSufficientMemory',
    'kubelet has sufficient memory available',
  ),
  condition(
    'DiskPressure',
    'False',
    'KubeletHasNoDiskPressure',
    'kubelet has no disk pressure',
  ),
  condition(
    'PIDPressure',
    'False',
    'KubeletHasSufficientPID',
    'kubelet has sufficient PID available',
  ),
  condition('Ready', 'True', 'KubeletReady', 'kubelet is posting ready status'),
];
const RESOURCES = {
  cpu: '16',
  'ephemeral-storage': '125238252Ki',
  'hugepages-1Gi': '0',
  'hugepages-2Mi': '0',
  memory: '65838408Ki',
  pods: '250',
};
const CONFIG = `rendered-worker-${noise('config', 16, 'hex')}`;

function labelsOf(index: number): Record<string, string> {
  const zone = `eu-west-1${'abc'[index % 3]}`;
  return {
    'beta.kubernetes.io/arch': 'amd64',
    'beta.kubernetes.io/instance-type': 'standard-16',
    'beta.kubernetes.io/os': 'linux',
    'failure-domain.beta.kubernetes.io/region': 'eu-west-1',
    'failure-domain.beta.kubernetes.io/zone': zone,
    'kubernetes.io/arch': 'amd64',
    'kubernetes.io/hostname': nodeName(index),
    'kubernetes.io/os': 'linux',
    'node-role.kubernetes.io/worker': '',
    'node.kubernetes.io/instance-type': 'standard-16',
    'node.openshift.io/os_id': 'rhcos',
    'topology.csi.example.com/zone': zone,
    'topology.kubernetes.io/region': 'eu-west-1',
    'topology.kubernetes.io/zone': zone,
  };
}

function annotationsOf(index: number): Record<string, string> {
  const network = JSON.stringify({
    default: {
      mode: 'shared',
      'ip-addresses': [addressOf(index)],
      'interface-id': `br-ex_${nodeName(index)}`,
      id: uidOf(index),
    },
  });
  return {
    ...Object.fromEntries(
      times(10, each => [`network.example.com/setting-${each}`, network]),
    ),
    'machineconfiguration.openshift.io/currentConfig': CONFIG,
    'machineconfiguration.openshift.io/desiredConfig': CONFIG,
    'machineconfiguration.openshift.io/desiredDrain': `uncordon-${CONFIG}`,
    'machineconfiguration.openshift.io/lastAppliedDrain': `uncordon-${CONFIG}`,
    'machineconfiguration.openshift.io/reason': '',
    'machineconfiguration.openshift.io/state': 'Done',
  };
}

/** Nodes, which report every five minutes, and their recent certificate requests. */
export function nodes(
  size: ClusterSize,
  pem: { requests: string[]; certificate: string },
): Series[] {
  return [
    {
      kind: 'Node',
      count: size.nodes,
      everyMs: 5 * MINUTE,
      identify: index => ({ name: nodeName(index), labels: labelsOf(index) }),
      build: (index, at) => ({
        metadata: { annotations: annotationsOf(index) },
        spec: { providerID: `example:///eu-west-1/i-${tag(index)}` },
        status: {
          capacity: RESOURCES,
          allocatable: RESOURCES,
          conditions: CONDITIONS.map(each => ({
            ...each,
            lastTransitionTime: madeAt(index),
            lastHeartbeatTime: timestamp(at),
          })),
          addresses: [
            { type: 'InternalIP', address: addressOf(index) },
            { type: 'InternalDNS', address: nodeName(index) },
            { type: 'Hostname', address: nodeName(index) },
          ],
          nodeInfo: {
            machineID: uidOf(index),
            systemUUID: uidOf(index + 1),
            bootID: uidOf(index + 2),
            kubeletVersion: 'v1.34.3',
            operatingSystem: 'linux',
            architecture: 'amd64',
          },
          images: IMAGES,
        },
      }),
    },
    {
      kind: 'CertificateSigningRequest',
      count: pem.requests.length,
      everyMs: HOUR,
      identify: index => ({ name: `csr-${tag(index)}` }),
      build: (index, at) => ({
        metadata: { creationTimestamp: timestamp(at) },
        spec: {
          request: pem.requests[index],
          signerName: 'kubernetes.io/kubelet-serving',
          usages: ['digital signature', 'server auth'],
          username: `system:node:${nodeName(index)}`,
          groups: ['system:nodes', 'system:authenticated'],
        },
        status: {
          conditions: [
            {
              type: 'Approved',
              status: 'True',
              reason: 'NodeCSRApprove',
              lastUpdateTime: timestamp(at),
            },
          ],
          certificate: pem.certificate,
        },
      }),
    },
  ];
}
