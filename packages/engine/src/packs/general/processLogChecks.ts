import { Observation } from '../../core/LogDigest';
import { clip, quote } from '../../core/prose';
import { MINUTE, SECOND } from '../../core/time';
import { LogFinding, LogRule } from '../../model/logs/LogRule';
import { ObservedLog } from '../../model/logs/ObservedLog';
import { recurs } from '../../model/logs/recurrence';

/** Any known fault says more than the bare fact of an error. */
function knownFaults(earlier: readonly LogFinding[]) {
  return earlier.map(each => each.finding.object);
}

const crashed: LogRule = {
  id: 'log-crash',
  subject: 'workloads',
  runbook: 'log-errors',
  topic: 'crash',
  recoveries: (_, log) => log.all('caches-synced', 'serving', 'lease-acquired'),
  endsAfter: ({ runs }) => (runs.length > 2 ? undefined : 10 * SECOND),
  alarms: recurs(1),
  describe: ({ facts }, _, earlier) => ({
    severity: 'warning',
    title: `The process exited: ${clip(facts.message ?? '', 120)}`,
    explanation: `The log ends with a panic or a fatal error: ${quote(facts.message)}.`,
    dependsOn: knownFaults(earlier),
  }),
};

/** The steps of a start-up that these errors, all of them, came just before. */
function startUpAfter({ first, last }: Observation, log: ObservedLog) {
  const [from = -Infinity, to = 0] = [first.at, last.at];
  if (to - from > 2 * MINUTE) return [];
  return log
    .all('caches-synced', 'serving', 'node-registered')
    .filter(({ occasions }) =>
      occasions.some(({ at }) => at > to - SECOND && at < to + MINUTE),
    );
}

const unknownErrors: LogRule = {
  id: 'log-errors',
  subject: 'workloads',
  topic: 'other-error',
  select: log => log.all('other-error', 'passing-error'),
  recoveries: startUpAfter,
  // Nothing says that an unknown error would be logged again while its cause lasts.
  endsAfter: ({ topic }) => (topic === 'other-error' ? Infinity : undefined),
  alarms: fault => fault.topic === 'other-error' || recurs(5, MINUTE)(fault),
  commonplace: true,
  describe: ({ facts }) => ({
    severity: 'info',
    title: 'The log holds errors that no check knows',
    explanation: `These errors were not judged, so read them yourself. The last is ${quote(facts.message)}.`,
  }),
};

export const processRules: readonly LogRule[] = [crashed, unknownErrors];
