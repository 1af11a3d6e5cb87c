import {
  agentName,
  agents,
  appOn,
  everywhere,
  labelledApp,
} from '../../../__testUtils__/labelledApp';
import {
  is,
  node,
  object,
  pod,
  podName,
  service,
} from '../../../__testUtils__/objects';
import { Scenario } from '../../../__testUtils__/scenarios';

const DNS = 'kube-system/kube-dns';
const server = statuses =>
  labelledApp(DNS, { 'k8s-app': 'kube-dns' }, statuses);
function dnsService(ready, options = {}) {
  const objects = service(DNS, ready, { port: 53, ...options });
  objects[0].spec.clusterIP = '192.0.2.10';
  return objects;
}
const serving = [server([is.ready()]), dnsService(true)];
const cache = statuses =>
  agents('kube-system/cache', { 'k8s-app': 'node-local-dns' }, statuses);

const TEAMS = ['mail', 'news', 'shop'];
const victims = (error, nodes = ['node-a', 'node-b', 'node-c']) =>
  TEAMS.map((team, index) =>
    appOn(
      nodes[index] ?? nodes[0],
      `${team}/web`,
      is.crashing(40, { message: `dial tcp: lookup db on ${error}` }),
    ),
  );
const TIMEOUT = '192.0.2.10:53: read udp: i/o timeout';

export const scenarios: Scenario[] = [
  {
    name: 'DNS with no ready pod is put down to that pod, and so are failed lookups',
    objects: [server([is.crashing(50)]), dnsService(false), victims(TIMEOUT)],
    incidents: [`critical pod-crashing Pod kube-system/${podName('kube-dns')}`],
    says: ['so cluster DNS is down'],
  },
  {
    name: 'a DNS Service that selects no pod',
    objects: [dnsService(false)],
    incidents: [`critical dns-no-backend Service ${DNS}`],
  },
  {
    name: 'DNS that has had no endpoint for a moment',
    objects: [dnsService(false, { changed: 1 })],
  },
  {
    name: 'DNS that is scaled to zero',
    objects: [server([]), dnsService(false)],
    incidents: [`critical workload-down Deployment ${DNS}`],
  },
  {
    name: "DNS that is scaled to zero, and is no cloud's, where Nodes are unread",
    unread: ['Node'],
    objects: [server([]), dnsService(false)],
    incidents: [`critical workload-down Deployment ${DNS}`],
  },
  {
    name: 'a DNS Service that was deleted',
    objects: [server([is.ready()]), service('default/kubernetes', true)],
    incidents: [`critical dns-service-missing Service ${DNS}`],
  },
  {
    name: 'a file with a few Services does not show that one is missing',
    objects: [server([is.ready()])],
  },
  {
    name: 'a node whose DNS cache is down',
    objects: [
      serving,
      cache({ ...everywhere(is.ready()), 'node-b': is.crashing(45) }),
      victims(TIMEOUT, ['node-b']),
    ],
    incidents: [
      `warning pod-crashing Pod kube-system/${agentName('cache', 'node-b')}`,
    ],
    says: ['pods on node node-b have no DNS'],
  },
  {
    name: 'a taint keeps the DNS cache off a node',
    objects: [
      serving,
      node('node-b', {
        spec: { taints: [{ key: 'batch', effect: 'NoSchedule' }] },
      }),
      cache({ 'node-a': is.ready(), 'node-c': is.ready() }),
      victims(TIMEOUT, ['node-b']),
    ],
    incidents: ['warning dns-lookups-failing DaemonSet kube-system/cache'],
  },
  {
    name: 'a policy keeps queries from the DNS pods',
    objects: [
      serving,
      victims(TIMEOUT),
      object('networking.k8s.io/v1', 'NetworkPolicy', 'kube-system/deny', {
        spec: { podSelector: {}, policyTypes: ['Ingress'] },
      }),
    ],
    incidents: ['critical dns-lookups-failing NetworkPolicy kube-system/deny'],
  },
  {
    name: 'pods ask an address that the Service does not have',
    objects: [serving, victims('192.0.2.53:53: read udp: i/o timeout')],
    incidents: [`critical dns-lookups-failing Service ${DNS}`],
  },
  {
    name: 'DNS is ready, and its upstream fails',
    objects: [serving, victims('192.0.2.10:53: server misbehaving')],
    incidents: [`warning dns-lookups-failing Deployment ${DNS}`],
  },
  {
    name: 'names that do not exist are the teams’ own mistakes',
    objects: [serving, victims('192.0.2.10:53: no such host')],
    incidents: TEAMS.map(
      team => `info pod-crashing Pod ${team}/${podName('web')}`,
    ),
  },
  {
    name: 'a cache pod that finds no room explains the lookups that fail',
    objects: [
      serving,
      cache({ 'node-a': is.ready() }),
      pod(
        'kube-system/node-local-dns-bcdfg',
        is.unschedulable(60, '1 Insufficient cpu.'),
        { metadata: { labels: { 'k8s-app': 'node-local-dns' } } },
      ),
      victims('169.254.20.10:53: read udp: i/o timeout', ['node-b']),
    ],
    incidents: [
      'warning pod-unschedulable Pod kube-system/node-local-dns-bcdfg',
    ],
  },
];
