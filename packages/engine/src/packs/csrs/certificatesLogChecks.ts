import { distinct } from '../../core/collections';
import { Observation } from '../../core/LogDigest';
import { listed, plural, quote, sentences } from '../../core/prose';
import { LogRule, objectsOf } from '../../model/logs/LogRule';
import {
  byLastSighting,
  merged,
  ObservedLog,
} from '../../model/logs/ObservedLog';
import { goesOnFor, recurs, SLOWEST_RETRY } from '../../model/logs/recurrence';

/** An approver often turns a request down a moment before its Machine is linked, then approves it. */
function neverApproved(log: ObservedLog, topic: string): Observation[] {
  return log.all(topic).filter(each => {
    const approval = log.find('csr-approved', each.object);
    return !approval || byLastSighting(approval, each) < 0;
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
const askedAgain: Pick<LogRule, 'endsAfter' | 'alarms'> = {
  endsAfter: ({ runs }) => (runs.length > 1 ? SLOWEST_RETRY : undefined),
  alarms: fault => recurs(2)(fault) || goesOnFor(fault, SLOWEST_RETRY) > 0,
};

const overLimit: LogRule = {
  id: 'log-approver-limit',
  subject: 'certificates',
  topic: 'approver-limit',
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

const refused: LogRule = {
  id: 'log-csr-refused',
  subject: 'certificates',
  runbook: 'log-csr-not-approved',
  topic: 'csr-refused',
  select: log => merged(neverApproved(log, 'csr-refused')),
  ...askedAgain,
  describe: ({ facts: { error, message = error } }, log, earlier) => ({
    severity: 'warning',
    title: `The machine approver will not approve requests${ofNodes(log, 'csr-refused')}`,
    explanation: sentences(
      `${requestsIn(log, 'csr-refused')} went unapproved${message ? `: ${quote(message)}` : ''}.`,
      'They stay pending until a person approves them or their Machine matches. Meanwhile the node cannot join, or serve logs and metrics.',
    ),
    dependsOn: objectsOf(earlier, 'approver-limit'),
  }),
};

const denied: LogRule = {
  id: 'log-csr-denied',
  subject: 'certificates',
  runbook: 'log-csr-not-approved',
  topic: 'csr-denied',
  select: log => merged(log.all('csr-denied')),
  ...askedAgain,
  describe: ({ facts }, log) => ({
    severity: 'warning',
    title: `An approver denies certificate requests${ofNodes(log, 'csr-denied')}`,
    explanation: `The approver denied ${requestsIn(log, 'csr-denied')}: ${quote(facts.message)}. The requester gets no certificate, and its next request meets the same rule.`,
  }),
};

export const csrRules: readonly LogRule[] = [overLimit, refused, denied];
