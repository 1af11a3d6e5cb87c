import { clip, quote } from '../../../util/prose';
import { MINUTE, SECOND } from '../../../util/time';
import { LogFinding, LogRule } from '../LogRule';
import { recurs } from '../recurrence';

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

const unknownErrors: LogRule = {
  id: 'log-errors',
  subject: 'workloads',
  topic: 'other-error',
  alarms: recurs(5, MINUTE),
  commonplace: true,
  describe: ({ facts }) => ({
    severity: 'info',
    title: 'The log holds errors that no check knows',
    explanation: `These errors were not judged, so read them yourself. The last is ${quote(facts.message)}.`,
  }),
};

export const processRules: readonly LogRule[] = [crashed, unknownErrors];
