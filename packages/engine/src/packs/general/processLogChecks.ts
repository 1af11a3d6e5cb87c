import { Observation, UNKNOWN_ERRORS } from '../../core/LogDigest';
import { clip, quote } from '../../core/prose';
import { MINUTE, SECOND } from '../../core/time';
import { logChecks } from '../../model/logs/judgeLogs';
import { LogCheck } from '../../model/logs/LogCheck';
import { ObservedLog } from '../../model/logs/ObservedLog';
import { recurs } from '../../model/logs/recurrence';

const crashed: LogCheck = {
  id: 'log-crash',
  runbook: 'log-errors',
  select: log => log.all('crash'),
  recoveries: (_, log) => log.all('caches-synced', 'serving', 'lease-acquired'),
  endsAfter: ({ episodes }) => (episodes.length > 2 ? undefined : 10 * SECOND),
  alarms: recurs(1),
  describe: ({ facts }, log) => ({
    title: `The process exited: ${clip(facts.message ?? '', 120)}`,
    explanation: `The log ends with a panic or a fatal error: ${quote(facts.message)}.`,
    // Any known fault says more than the bare fact of an error.
    dependsOn: log.blamedBy(() => true),
  }),
};

/** The steps of a start-up that these errors, all of them, came just before. */
function startUpAfter({ first, last }: Observation, log: ObservedLog) {
  const [from = -Infinity, to = 0] = [first.at, last.at];
  if (to - from > 2 * MINUTE) return [];
  return log
    .all('caches-synced', 'serving', 'node-registered')
    .filter(({ occurrences }) =>
      occurrences.some(({ at }) => at > to - SECOND && at < to + MINUTE),
    );
}

const unknownErrors: LogCheck = {
  id: 'log-errors',
  select: log => log.all(...UNKNOWN_ERRORS),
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

export const processLogChecks = logChecks(120, 'workloads', [
  crashed,
  unknownErrors,
]);
