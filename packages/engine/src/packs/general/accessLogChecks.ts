import { listed, quote, sentences } from '../../core/prose';
import { SECOND } from '../../core/time';
import { describeDenial } from '../../model/logs/denial';
import { logChecks } from '../../model/logs/judgeLogs';
import { LogCheck } from '../../model/logs/LogCheck';
import { ObservedLog } from '../../model/logs/ObservedLog';
import { recurs, retriedAtOnce } from '../../model/logs/recurrence';

/** Each takes a call to the API server that worked. */
function callsThatWorked(_: unknown, log: ObservedLog) {
  return log.all('caches-synced', 'lease-acquired', 'node-registered');
}

/**
 * A client's log cannot tell a dead API server from its own broken network or
 * credentials, so the object that certainly suffers takes the blame.
 */
function sufferers(log: ObservedLog) {
  return log.blamedFor(
    'log-kubelet-certificate-expired',
    'log-csr-unsigned',
    'log-node-heartbeat-failing',
    'log-leadership-lost',
    'log-lease-failing',
    'log-etcd-unreachable',
    'log-certificate-invalid',
  );
}

const dnsFailing: LogCheck = {
  id: 'log-dns-failing',
  alarms: recurs(3, 30 * SECOND),
  describe: ({ facts, details }) => ({
    title: `DNS server ${facts.server} does not answer`,
    explanation: sentences(
      `Looking up ${listed(details)} fails: ${quote(facts.message)}.`,
      /^(?:127\.|\[::1\])/.test(facts.server ?? '') &&
        "That is a loopback address, which in a pod is the pod itself: it has probably inherited the node's resolv.conf.",
    ),
  }),
};

const forbidden: LogCheck = {
  id: 'log-forbidden',
  // Control-plane components are refused for a moment while the API server starts.
  recoveries: ({ episodes }, log) =>
    episodes.length > 1 ? [] : callsThatWorked(episodes, log),
  endsAfter: retriedAtOnce,
  describe({ facts, details }, log) {
    const anonymous = facts.user === 'system:anonymous';
    return {
      ...describeDenial(facts),
      explanation: sentences(
        `RBAC forbids ${facts.user} to ${listed(details, 4)}.`,
        facts.missing && `It says ${quote(facts.missing)}.`,
        anonymous
          ? 'The client sends no credentials.'
          : 'A controller that cannot list what it watches does not start its work.',
      ),
      dependsOn: [
        ...log.blamedBy(other => other.facts.user === facts.user),
        ...(anonymous ? sufferers(log) : []),
      ],
    };
  },
};

const invalidCertificate: LogCheck = {
  id: 'log-certificate-invalid',
  subject: 'certificates',
  describe({ facts, object }, log) {
    const expired = facts.message?.includes('has expired');
    const whose = facts.inbound
      ? 'A client certificate sent to the API server'
      : `The certificate of ${object.name}`;
    return {
      severity: 'critical',
      title: `${whose} ${expired ? 'has expired or is not yet valid' : 'is not trusted'}`,
      explanation: sentences(
        `TLS fails with ${quote(facts.message)}.`,
        facts.inbound
          ? 'That client is locked out until it gets a new certificate.'
          : `No call to ${facts.host ?? 'that server'} succeeds meanwhile.`,
        expired && 'If the dates look right, a clock is wrong.',
      ),
      dependsOn: sufferers(log),
      values: { host: facts.host },
    };
  },
};

const rejected: LogCheck = {
  id: 'log-api-unauthorized',
  runbook: 'log-api-unreachable',
  recoveries: callsThatWorked,
  endsAfter: retriedAtOnce,
  describe: ({ facts }, log) => ({
    title: "The API server rejects this client's credentials",
    explanation: `Calls fail with ${quote(facts.message)}. The client's token or certificate has expired, or its ServiceAccount was deleted.`,
    dependsOn: sufferers(log),
  }),
};

const unreachable: LogCheck = {
  id: 'log-api-unreachable',
  recoveries: callsThatWorked,
  endsAfter: retriedAtOnce,
  describe: ({ facts }, log) => ({
    title: `The API server at ${facts.address} cannot be reached`,
    error: facts.message,
    explanation: `Calls fail with ${quote(facts.message)}. Either the API server is down or overloaded, or the network between this client and it is broken.`,
    dependsOn: [...sufferers(log), ...log.blamedFor('log-api-unauthorized')],
  }),
};

export const accessLogChecks = [
  ...logChecks(10, 'apiServer', [dnsFailing]),
  ...logChecks(110, 'apiServer', [
    forbidden,
    invalidCertificate,
    rejected,
    unreachable,
  ]),
];
