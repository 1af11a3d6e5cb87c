import {
  agentName,
  agents,
  appOn,
  everywhere,
  labelledApp,
  podOf,
} from '../../../__testUtils__/labelledApp';
import {
  app,
  condition,
  is,
  node,
  object,
  OLD,
  pod,
  warning,
} from '../../../__testUtils__/objects';
import { Scenario } from '../../../__testUtils__/scenarios';

const CALICO = 'kube-system/calico-node';
const well = everywhere(is.ready());
const calico = (statuses = well, spec?) =>
  agents(CALICO, { 'k8s-app': 'calico-node' }, statuses, spec);
const proxy = statuses =>
  agents('kube-system/kube-proxy', { 'k8s-app': 'kube-proxy' }, statuses);
const calicoOnB = `Pod kube-system/${agentName('calico-node', 'node-b')}`;

const stuck = (nodeName, id, error, age = 40) => [
  ...appOn(nodeName, id, is.waiting(age, 'ContainerCreating')),
  warning('Pod', podOf(id), 'FailedCreatePodSandBox', error, { from: age }),
];
const REFUSED =
  'failed to setup network for sandbox: plugin type="calico" failed (add): Unauthorized';
const NO_ADDRESS =
  'plugin type="aws-cni" failed (add): failed to assign an IP address to container';
const inZone = (name, zone) =>
  node(name, { metadata: { labels: { 'topology.kubernetes.io/zone': zone } } });
const withoutCni = (name, spec = {}, age = 40) =>
  node(name, {
    spec,
    conditions: [
      condition(
        'Ready',
        'False',
        age,
        'KubeletNotReady',
        'cni plugin not initialized',
      ),
    ],
  });
const unrouted = name =>
  node(name, {
    conditions: [
      condition('Ready', 'True', OLD),
      condition('NetworkUnavailable', 'True', 40, 'NoRouteCreated', 'no route'),
    ],
  });
const twoOfThree = { 'node-a': is.ready(), 'node-c': is.ready() };
const NOT_READY = 'node.cilium.io/agent-not-ready';
const STARTING = { taints: [{ key: NOT_READY, effect: 'NoSchedule' }] };
const GPU = { taints: [{ key: 'gpu', effect: 'NoSchedule' }] };

export const scenarios: Scenario[] = [
  {
    name: 'one error on every node is the plugin’s, though its pods are ready',
    objects: [
      calico(),
      stuck('node-a', 'shop/cart', REFUSED),
      stuck('node-b', 'mail/relay', REFUSED),
      stuck('node-c', 'mail/spool', REFUSED),
    ],
    incidents: [`warning network-plugin-failing DaemonSet ${CALICO}`],
    says: ['Unauthorized'],
  },
  {
    name: 'addresses that run out in one zone name the zone',
    objects: [
      inZone('node-a', 'east'),
      inZone('node-b', 'west'),
      inZone('node-c', 'west'),
      agents('kube-system/aws-node', { 'k8s-app': 'aws-node' }, well),
      stuck('node-b', 'shop/cart', NO_ADDRESS),
      stuck('node-c', 'mail/relay', NO_ADDRESS),
    ],
    incidents: [
      'warning network-plugin-failing DaemonSet kube-system/aws-node',
    ],
    says: ['no address left for pods on 2 nodes of zone west'],
  },
  {
    name: 'pods wait a moment while the pool grows',
    objects: [
      calico(),
      stuck('node-b', 'shop/cart', NO_ADDRESS, 2),
      stuck('node-c', 'mail/relay', NO_ADDRESS, 2),
    ],
  },
  {
    name: 'a further network that a team did not define is its own trouble',
    objects: [
      calico(),
      ['cart', 'till'].map(name =>
        stuck(
          'node-b',
          `shop/${name}`,
          'Multus: cannot find a network-attachment-definition (fast)',
        ),
      ),
    ],
    incidents: ['cart', 'till'].map(
      name => `info pod-not-ready Pod ${podOf(`shop/${name}`)}`,
    ),
  },
  {
    name: 'nodes whose runtimes fail alike are blamed together',
    objects: [
      calico(),
      ['node-b', 'node-c'].flatMap(name =>
        ['cart', 'till'].map(each =>
          stuck(name, `shop/${each}-${name}`, 'failed to get sandbox image'),
        ),
      ),
    ],
    incidents: ['warning node-sandbox-failing Node *'],
  },
  {
    name: 'an agent that is down explains its own node’s pods, and no others',
    objects: [
      calico({ ...well, 'node-b': is.unready(40) }),
      appOn('node-b', 'shop/cart', is.crashing(38)),
      appOn('node-b', 'shop/hungry', is.crashing(38, { reason: 'OOMKilled' })),
      appOn('node-c', 'mail/relay', is.crashing(38)),
    ],
    incidents: [
      `info pod-crashing Pod ${podOf('mail/relay')}`,
      `info pod-crashing Pod ${podOf('shop/hungry')}`,
      `warning pod-not-ready ${calicoOnB}`,
    ],
    says: ['so pods on node node-b have no working network'],
  },
  {
    name: 'an agent restarts in a rollout',
    objects: [calico({ ...well, 'node-b': is.unready(1) })],
  },
  {
    name: 'kube-proxy comes before the plugin that needs it',
    objects: [
      calico({ ...well, 'node-b': is.crashing(38) }),
      proxy({ ...well, 'node-b': is.crashing(40) }),
    ],
    incidents: [
      `warning pod-crashing Pod kube-system/${agentName('kube-proxy', 'node-b')}`,
    ],
  },
  {
    name: 'kube-proxy is switched off under a plugin that replaces it',
    objects: [
      agents('kube-system/cilium', { 'k8s-app': 'cilium' }, well),
      proxy({}),
    ],
  },
  {
    name: 'kube-proxy is switched off under a plugin that does not',
    objects: [
      agents('kube-flannel/flannel', { app: 'flannel' }, well),
      proxy({}),
    ],
    incidents: ['critical workload-down DaemonSet kube-system/kube-proxy'],
  },
  {
    name: 'without Typha every agent fails',
    objects: [
      calico(everywhere(is.unready(40))),
      labelledApp(
        'calico-system/typha',
        { 'k8s-app': 'calico-typha' },
        [is.crashing(42)],
        { spec: { hostNetwork: true } },
      ),
    ],
    incidents: [`critical pod-crashing Pod ${podOf('calico-system/typha')}`],
  },
  {
    name: 'a taint keeps the plugin off a node',
    objects: [withoutCni('node-b', GPU), calico(twoOfThree)],
    incidents: [`warning network-plugin-absent DaemonSet ${CALICO}`],
    says: ['does not tolerate the taint gpu:NoSchedule'],
  },
  {
    name: 'a new node waits for its plugin',
    objects: [withoutCni('node-b', {}, 1), calico(twoOfThree)],
  },
  {
    name: 'a node for which no CIDR is left',
    objects: [
      withoutCni('node-b'),
      calico({ ...well, 'node-b': is.crashing(40) }),
      {
        ...warning(
          'Node',
          'node-b',
          'CIDRNotAvailable',
          'Node node-b status is now: CIDRNotAvailable',
        ),
        type: 'Normal',
      },
    ],
    incidents: ['warning pod-cidr-unassigned Node node-b'],
  },
  {
    name: 'nodes without routes are one fault',
    objects: [unrouted('node-b'), unrouted('node-c')],
    incidents: ['warning node-pressure Node *'],
    says: ['2 nodes report NetworkUnavailable'],
  },
  {
    name: 'another pod on the host’s network is not taken for the plugin',
    objects: [
      calico(),
      pod('metrics/exporter', is.crashing(40), {
        spec: { hostNetwork: true, nodeName: 'node-b' },
      }),
      stuck('node-b', 'shop/cart', REFUSED),
      stuck('node-b', 'shop/till', REFUSED),
    ],
    incidents: [
      'info pod-crashing Pod metrics/exporter',
      'warning node-sandbox-failing Node node-b',
    ],
  },
  {
    name: 'a start-up taint that stays explains the pods that wait',
    objects: [
      node('node-b', { spec: STARTING }),
      app('kube-system/web', [
        is.unschedulable(
          40,
          `1 node(s) had untolerated taint {${NOT_READY}: }`,
        ),
      ]),
    ],
    incidents: ['warning network-taint-stuck Node node-b'],
  },
  {
    name: 'a new node has its start-up taint',
    objects: [node('node-b', { spec: STARTING, age: 2 })],
  },
  {
    name: 'pods of several teams cannot reach the API server’s Service',
    objects: [
      object('v1', 'Service', 'default/kubernetes', {
        spec: { clusterIP: '192.0.2.1' },
      }),
      ['a', 'b', 'c'].map(each =>
        appOn(
          `node-${each}`,
          `team-${each}/operator`,
          is.crashing(40, { message: 'dial tcp 192.0.2.1:443: i/o timeout' }),
        ),
      ),
    ],
    incidents: ['warning service-network-failing Service default/kubernetes'],
  },
];
