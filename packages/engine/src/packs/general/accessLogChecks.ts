import { listed, quote, sentences } from '../../core/prose';
import { SECOND } from '../../core/time';
import { describeDenial } from '../../model/logs/denial';
import { logChecks } from '../../model/logs/judgeLogs';
import { LogFinding, LogCheck, objectsOf } from '../../model/logs/LogCheck';
import { ObservedLog } from '../../model/logs/ObservedLog';
import { recurs, retriedAtOnce } from '../../model/logs/recurrence';
import { because } from '../../model/logs/wording';

/** Each takes a call to the API server that worked. */
function callsThatWorked(_: unknown, log: ObservedLog) {
  return log.all('caches-synced', 'lease-acquired', 'node-registered');
}

/**
 * A client's log cannot tell a dead API server from its own broken network or
 * credentials, so the object that certainly suffers takes the blame.
 */
function sufferers(earlier: readonly LogFinding[]) {
  return objectsOf(
    earlier,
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
    severity: 'warning',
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
  alarms: recurs(3),
  describe({ facts, details }, _, earlier) {
    const denial = describeDenial(facts);
    const anonymous = facts.user === 'system:anonymous';
    return {
      ...denial,
      severity: 'warning',
      explanation: sentences(
        `RBAC forbids ${facts.user} to ${listed(details, 4)}.`,
        facts.missing && `It says ${quote(facts.missing)}.`,
        anonymous
          ? 'The client sends no credentials.'
          : 'A controller that cannot list what it watches does not start its work.',
      ),
      dependsOn: [
        ...earlier
          .filter(each => each.fault.facts.user === facts.user)
          .map(each => each.finding.object),
        ...(anonymous ? sufferers(earlier) : []),
      ],
    };
  },
};

const invalidCertificate: LogCheck = {
  id: 'log-certificate-invalid',
  subject: 'certificates',
  alarms: recurs(3),
  describe({ facts, object }, _, earlier) {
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
      dependsOn: sufferers(earlier),
      values: { host: facts.host },
    };
  },
};

const rejected: LogCheck = {
  id: 'log-api-unauthorized',
  runbook: 'log-api-unreachable',
  recoveries: callsThatWorked,
  endsAfter: retriedAtOnce,
  alarms: recurs(3),
  describe: ({ facts }, _, earlier) => ({
    severity: 'warning',
    title: "The API server rejects this client's credentials",
    explanation: `Calls fail with ${quote(facts.message)}. The client's token or certificate has expired, or its ServiceAccount was deleted.`,
    dependsOn: sufferers(earlier),
  }),
};

const unreachable: LogCheck = {
  id: 'log-api-unreachable',
  recoveries: callsThatWorked,
  endsAfter: retriedAtOnce,
  alarms: recurs(3),
  describe: ({ facts }, _, earlier) => ({
    severity: 'warning',
    title: because(
      `The API server at ${facts.address} cannot be reached`,
      facts.message,
    ),
    explanation: `Calls fail with ${quote(facts.message)}. Either the API server is down or overloaded, or the network between this client and it is broken.`,
    dependsOn: [
      ...sufferers(earlier),
      ...objectsOf(earlier, 'log-api-unauthorized'),
    ],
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
