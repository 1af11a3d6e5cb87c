import { Observation, UNKNOWN_ERRORS } from '../../core/LogDigest';
import { fault, Message } from '../../core/Message';
import { clip, plural, quote, sentences } from '../../core/prose';
import { MINUTE, SECOND } from '../../core/time';
import { withoutHeader } from '../../core/withoutHeader';
import { logChecks } from '../../model/logs/judgeLogs';
import { LogCheck } from '../../model/logs/LogCheck';
import { component } from '../../model/logs/logObjects';
import { ObservedLog } from '../../model/logs/ObservedLog';
import { persists, recurs } from '../../model/logs/recurrence';
import { commonErrorChecks } from './commonErrorChecks';
import { errorShapes, shapeEvidence, SHAPES_SHOWN } from './errorShapes';

const UNIT_EXIT =
  /\b((?:kube|etcd|containerd|crio|docker|k3s|rke2)[\w-]{0,30})\.service(?:: [Mm]ain process exited, code=exited, status=[1-9]|: Failed with result '(?:exit-code|start-limit)| entered failed state| failed(?:\.| because))/;

function restarts(log: ObservedLog) {
  return log.all(
    'caches-synced',
    'serving',
    'lease-acquired',
    'node-registered',
  );
}

const crashed: LogCheck = {
  id: 'log-crash',
  runbook: 'log-errors',
  select: log => log.all('crash'),
  recoveries: (_, log) => restarts(log),
  endsAfter: ({ episodes }) => (episodes.length > 2 ? undefined : 10 * SECOND),
  alarms: recurs(1),
  describe: ({ facts }, log) => ({
    title: `The process exited: ${clip(facts.message ?? '', 120)}`,
    explanation: `The log ends with a panic or a fatal error: ${quote(facts.message)}.`,
    // Any known fault says more than the bare fact of an error.
    dependsOn: log.blamedBy(() => true),
  }),
};

/** systemd's word that a component ended. Its last line before that usually says why. */
export const unitMessages: Message = {
  rank: 155,
  triggers: [
    'ain process exited',
    'Failed with result',
    'entered failed state',
    '.service failed',
  ],
  read(record, { previous = '' }) {
    const unit = record.capture(UNIT_EXIT);
    const detail = previous.includes('.service')
      ? undefined
      : withoutHeader(previous);
    return unit
      ? fault('log-unit-exited', component(unit), { detail })
      : undefined;
  },
};

const unitExited: LogCheck = {
  id: 'log-unit-exited',
  runbook: 'log-errors',
  recoveries: (_, log) => restarts(log),
  alarms: recurs(1),
  describe: ({ object, details }, log) => ({
    title: `${object.name} exits with an error`,
    explanation: sentences(
      `systemd says that ${object.name} failed.`,
      details[0] && `The line before is ${quote(details[0])}.`,
      `For more, run \`journalctl -u ${object.name} -n 100\` and paste the output.`,
    ),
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
  // A crash that the log runs on after is no alarm, but only a restart that works explains it.
  select: log => [
    ...(log.blamedFor('crash').length ? [] : log.all('crash')),
    ...(log.blamedBy(
      each =>
        each.check !== 'log-errors' && UNKNOWN_ERRORS.includes(each.topic),
    ).length
      ? []
      : log.all(...UNKNOWN_ERRORS)),
  ],
  recoveries: (errors, log) =>
    errors.topic === 'crash' ? restarts(log) : startUpAfter(errors, log),
  // Nothing says that an unknown error would be logged again while its cause lasts.
  endsAfter: ({ topic }) => (topic === 'passing-error' ? undefined : Infinity),
  alarms: errors => errors.topic !== 'passing-error' || persists(errors),
  commonplace: true,
  inconclusive: 'alarm',
  describe(_, log) {
    const shapes = errorShapes(log);
    const [{ facts }] = shapes;
    return {
      severity: 'info',
      title: `The log holds ${plural(shapes.length, 'kind')} of error that no check knows`,
      explanation: sentences(
        `These errors were not judged, so read them yourself, beginning with ${quote(facts.gist)}.`,
        shapes.length > SHAPES_SHOWN &&
          `The evidence has the ${SHAPES_SHOWN} that weigh most.`,
        'To see what they have broken, run `kubectl get nodes,pods -A` and paste the output with the log.',
      ),
      evidence: shapes.slice(0, SHAPES_SHOWN).map(shapeEvidence),
    };
  },
};

export const processLogChecks = logChecks(120, 'workloads', [
  crashed,
  unitExited,
  ...commonErrorChecks,
  unknownErrors,
]);
