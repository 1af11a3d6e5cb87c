import { distinct } from '../../core/collections';
import { listed, quote, sentences } from '../../core/prose';
import { SECOND } from '../../core/time';
import { logChecks } from '../../model/logs/judgeLogs';
import { LogCheck, LoggedFault } from '../../model/logs/LogCheck';
import { ObservedLog } from '../../model/logs/ObservedLog';
import { recurs } from '../../model/logs/recurrence';
import { formatLatency } from '../../model/logs/wording';

/** Webhooks that one server answers fail together. */
function onSameBackend({ facts }: LoggedFault, log: ObservedLog) {
  const backend = facts.host ?? facts.group;
  return log.blamedBy(
    other => backend && [other.facts.host, other.facts.group].includes(backend),
  );
}

function backendOf({ facts }: LoggedFault): string {
  if (facts.service) return ` at Service ${facts.namespace}/${facts.service}`;
  return facts.host ? ` at ${facts.host}` : '';
}

const EFFECTS: Record<string, string> = {
  closed: 'It fails closed, so the requests that it covers are refused.',
  open: 'It fails open, so the requests that it covers go through without it.',
};

const admission: LogCheck = {
  id: 'log-webhook-failing',
  alarms: ({ recentCount }) => recentCount >= 2,
  describe(fault, log) {
    const { object, facts, details } = fault;
    const before = distinct(details.map(each => log.reasonFor(each))).filter(
      reason => reason !== log.reasonFor(facts.message),
    );
    return {
      severity: facts.policy === 'closed' ? 'critical' : 'warning',
      title: `Webhook ${object.name} fails`,
      error: facts.message,
      explanation: sentences(
        `The API server cannot call webhook ${object.name}${backendOf(fault)}: ${quote(facts.message, 240)}.`,
        before.length > 0 && `Other calls failed because ${listed(before)}.`,
        EFFECTS[facts.policy ?? ''],
      ),
      dependsOn: onSameBackend(fault, log),
      values: { namespace: facts.namespace, service: facts.service },
    };
  },
};

const slow: LogCheck = {
  id: 'log-webhook-slow',
  runbook: 'log-webhook-failing',
  alarms: ({ recent }) =>
    recent.length >= (recent.some(each => each.ms >= 5 * SECOND) ? 2 : 3),
  commonplace: true,
  describe: ({ object, slowest }, log) => ({
    title: `Webhook ${object.name} delays requests by up to ${formatLatency(slowest?.ms ?? 0)}`,
    explanation: `The API server's traces show the time going to webhook ${object.name}, not to storage. Every request that it covers waits for it, whatever its failure policy.`,
    dependsOn: log.find('log-webhook-failing', object) && [object],
  }),
};

const conversion: LogCheck = {
  id: 'log-conversion-failing',
  runbook: 'conversion-webhook-failing',
  alarms: recurs(2),
  describe(fault, log) {
    const { facts, details } = fault;
    return {
      severity: 'critical',
      title: `The conversion webhook for ${listed(details, 1)} fails`,
      error: facts.message,
      explanation: `Calls to the conversion webhook${backendOf(fault)} fail: ${quote(facts.message, 240)}. Objects of ${listed(details)} cannot be read or written in another version than the stored one.`,
      dependsOn: onSameBackend(fault, log),
      values: { name: facts.crd, serviceNamespace: facts.namespace },
    };
  },
};

export const webhookLogChecks = logChecks(30, 'apiServer', [
  admission,
  slow,
  conversion,
]);
