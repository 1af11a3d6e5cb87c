import { listed, quote, sentences } from '../../core/prose';
import { MINUTE } from '../../core/time';
import { logChecks } from '../../model/logs/judgeLogs';
import { LogCheck } from '../../model/logs/LogCheck';
import { OWN_NODE, SOME_CSR } from '../../model/logs/logObjects';
import { merged } from '../../model/logs/ObservedLog';
import { ownNode } from '../../model/logs/ownNode';
import {
  recurs,
  retriedAtOnce,
  SLOWEST_RETRY,
} from '../../model/logs/recurrence';
import { called } from '../../model/logs/wording';

const SIGNERS: Record<string, string> = {
  serving: 'kubernetes.io/kubelet-serving',
  client: 'kubernetes.io/kube-apiserver-client-kubelet',
};

const expired: LogCheck = {
  id: 'log-kubelet-certificate-expired',
  runbook: 'log-csr-not-approved',
  recoveries: (_, log) => [
    ...log.all('node-registered'),
    ...log
      .all('certificate-issued')
      .filter(each => each.object.name !== 'serving'),
  ],
  endsAfter: () => SLOWEST_RETRY,
  alarms: recurs(1),
  describe: ({ facts }, log) => ({
    object: ownNode(log),
    severity: 'critical',
    title: `The kubelet of ${called('node', ownNode(log))} has no valid client certificate`,
    explanation: `The kubelet says ${quote(facts.message)}. With an expired certificate it can neither renew its lease nor report status, so the node goes NotReady. It needs bootstrap credentials, and its new request must be approved.`,
    values: { name: undefined },
  }),
};

const unsigned: LogCheck = {
  id: 'log-csr-unsigned',
  runbook: 'log-csr-not-approved',
  recoveries: ({ facts }, log) =>
    log
      .all('certificate-issued')
      .filter(
        ({ object }) =>
          !facts.purpose ||
          [facts.purpose, SOME_CSR.name].includes(object.name),
      ),
  endsAfter: fault =>
    fault.facts.certain ? SLOWEST_RETRY : retriedAtOnce(fault),
  alarms: fault => Boolean(fault.facts.certain) || recurs(3)(fault),
  describe({ facts }, log) {
    const { purpose = '', csr = SOME_CSR.name } = facts;
    const node = called('node', ownNode(log));
    return {
      object: { ...SOME_CSR, name: csr },
      title: `The ${purpose && `${purpose} `}certificate that ${node} asks for is not issued`,
      explanation: sentences(
        `The certificate request (CSR)${purpose && ` for signer ${SIGNERS[purpose]}`} gets no certificate: ${quote(facts.message)}.`,
        purpose === 'serving'
          ? 'Nothing built in approves these requests. Meanwhile logs, exec and metrics fail for that node.'
          : 'It has not been approved, or no signer is at work.',
      ),
      dependsOn: log.blamedFor('log-kubelet-certificate-expired'),
    };
  },
};

/** A node that has just joined is without a serving certificate for a minute or two. */
const JOINING = 5 * MINUTE;

const unserved: LogCheck = {
  id: 'log-kubelet-tls-failing',
  runbook: 'log-csr-not-approved',
  select: log =>
    merged(
      log
        .all('log-kubelet-tls-failing')
        .filter(
          ({ first, last }) =>
            (last.at ?? Infinity) - (first.at ?? 0) >= JOINING,
        ),
    ),
  alarms: recurs(3, JOINING),
  commonplace: true,
  describe: ({ details }) => ({
    object: SOME_CSR,
    title: `No serving certificate on ${details.length > 1 ? 'nodes' : 'node'} ${listed(details)}`,
    explanation: `Calls to the kubelet's port 10250 fail with “tls: internal error”, as they do while its certificate request (CSR) for signer ${SIGNERS.serving} is not issued. Nothing built in approves these requests. Meanwhile logs, exec and metrics fail there.`,
  }),
};

const heartbeat: LogCheck = {
  id: 'log-node-heartbeat-failing',
  subject: 'nodes',
  runbook: 'node-lease-stale',
  // The API server renews its own lease with the kubelet's code, and in the same words.
  select: log =>
    ownNode(log) === OWN_NODE &&
    log.all(
      'serving',
      'log-etcd-slow',
      'log-etcd-timeouts',
      'log-etcd-full',
      'log-etcd-unreachable',
    ).length
      ? []
      : log.all('log-node-heartbeat-failing'),
  recoveries: (_, log) => log.all('node-registered'),
  endsAfter: retriedAtOnce,
  describe({ facts }, log) {
    const node = ownNode(log);
    const refused = /anonymous|Unauthorized/.test(facts.message ?? '');
    return {
      object: node,
      title: `The kubelet of ${called('node', node)} cannot report to the API server`,
      error: facts.message,
      explanation: `Renewing the node's lease or status fails with ${quote(facts.message)}. After about a minute without a heartbeat the node goes NotReady, and later its pods are evicted.`,
      dependsOn: [
        ...log.blamedFor('log-kubelet-certificate-expired'),
        ...(refused ? log.blamedFor('log-csr-unsigned') : []),
      ],
      values: { namespace: 'kube-node-lease' },
    };
  },
};

const evicting: LogCheck = {
  id: 'log-node-evicting',
  subject: 'nodes',
  runbook: 'node-pressure',
  describe: ({ details }, log) => ({
    object: ownNode(log),
    title: `The kubelet of ${called('node', ownNode(log))} evicts pods for lack of ${listed(details) || 'resources'}`,
    explanation:
      'The node is past an eviction threshold, and removing unused images and containers did not help. It stops pods, and admits few new ones, until there is room.',
  }),
};

export const kubeletLogChecks = logChecks(90, 'certificates', [
  expired,
  unsigned,
  unserved,
  heartbeat,
  evicting,
]);
