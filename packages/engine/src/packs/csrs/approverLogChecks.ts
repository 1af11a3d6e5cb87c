import { distinct } from '../../core/collections';
import { Observation } from '../../core/LogDigest';
import { listed, plural, quote, sentences } from '../../core/prose';
import { logChecks } from '../../model/logs/judgeLogs';
import { LogCheck } from '../../model/logs/LogCheck';
import { byLastLine, merged, ObservedLog } from '../../model/logs/ObservedLog';
import { goesOnFor, recurs, SLOWEST_RETRY } from '../../model/logs/recurrence';

/** An approver often turns a request down a moment before its Machine is linked, then approves it. */
function neverApproved(log: ObservedLog, topic: string): Observation[] {
  return log.all(topic).filter(each => {
    const approval = log.find('csr-approved', each.object);
    return !approval || byLastLine(approval, each) < 0;
  });
}

function requestsIn(log: ObservedLog, topic: string): string {
  const names = neverApproved(log, topic).map(each => each.object.name);
  return `${plural(names.length, 'certificate request')} (${listed(names.reverse(), 2)})`;
}

/** " of node a", if the lines about these requests name any. */
function ofNodes(log: ObservedLog, topic: string): string {
  const nodes = distinct(
    neverApproved(log, topic).flatMap(({ object, details }) => [
      ...details,
      log.find('csr-handled', object)?.facts.node,
    ]),
  );
  return nodes.length
    ? ` of ${nodes.length > 1 ? 'nodes' : 'node'} ${listed(nodes)}`
    : '';
}

/** A kubelet that gets no certificate asks again after 15 minutes. */
const askedAgain: Pick<LogCheck, 'endsAfter' | 'alarms'> = {
  endsAfter: ({ episodes }) =>
    episodes.length > 1 ? SLOWEST_RETRY : undefined,
  alarms: fault => recurs(2)(fault) || goesOnFor(fault, SLOWEST_RETRY) > 0,
};

const overLimit: LogCheck = {
  id: 'log-approver-limit',
  recoveries: (_, log) => log.all('csr-approved'),
  endsAfter: () => SLOWEST_RETRY,
  alarms: recurs(1),
  describe: ({ facts }) => ({
    severity: 'critical',
    title: 'The machine approver has stopped: too many requests are pending',
    explanation: sentences(
      `${facts.pending ?? 'Too many'} node certificate requests (CSRs) are pending${facts.limit ? `, over the limit of ${facts.limit}` : ''}, so the machine approver ignores all of them.`,
      'No node can join or renew its serving certificate. Kubelets file new requests every 15 minutes, so the number does not fall by itself.',
    ),
  }),
};

const refused: LogCheck = {
  id: 'log-csr-refused',
  runbook: 'log-csr-not-approved',
  select: log => merged(neverApproved(log, 'log-csr-refused')),
  activity(log) {
    const approved = log.all('csr-approved');
    return merged(approved).map(({ last, object }) => ({
      line: last,
      object,
      text: `Approved ${plural(approved.length, 'certificate request')}, the last being ${object.name}.`,
    }));
  },
  ...askedAgain,
  describe: ({ facts: { error, message = error } }, log) => ({
    title: `The machine approver will not approve requests${ofNodes(log, 'log-csr-refused')}`,
    explanation: sentences(
      `${requestsIn(log, 'log-csr-refused')} went unapproved${message ? `: ${quote(message)}` : ''}.`,
      'They stay pending until a person approves them or their Machine matches. Meanwhile the node cannot join, or serve logs and metrics.',
    ),
    dependsOn: log.blamedFor('log-approver-limit'),
  }),
};

const denied: LogCheck = {
  id: 'log-csr-denied',
  runbook: 'log-csr-not-approved',
  select: log => merged(log.all('log-csr-denied')),
  ...askedAgain,
  describe: ({ facts }, log) => ({
    title: `An approver denies certificate requests${ofNodes(log, 'log-csr-denied')}`,
    explanation: `The approver denied ${requestsIn(log, 'log-csr-denied')}: ${quote(facts.message)}. The requester gets no certificate, and its next request meets the same rule.`,
  }),
};

export const approverLogChecks = logChecks(80, 'certificates', [
  overLimit,
  refused,
  denied,
]);
