import { Observation, UNNAMED } from '../../core/LogDigest';
import { quote, sentences } from '../../core/prose';
import { refKey } from '../../core/refs';
import { formatDuration, MINUTE, SECOND } from '../../core/time';
import { describeDenial, identityOf } from '../../model/logs/denial';
import { logChecks } from '../../model/logs/judgeLogs';
import { LogCheck, Note } from '../../model/logs/LogCheck';
import { ETCD, SOME_LEASE } from '../../model/logs/logObjects';
import { byLastLine, ObservedLog } from '../../model/logs/ObservedLog';
import {
  LASTING_STATE,
  recurs,
  retriedAtOnce,
  SLOWEST_RETRY,
} from '../../model/logs/recurrence';
import { called } from '../../model/logs/wording';

/** Each shows that the process can use the lease again. */
function usable({ object }: Observation, log: ObservedLog) {
  return log.about(object, 'lease-acquired', 'lease-held');
}

function flaps({ occurrences }: Observation): boolean {
  return (
    occurrences.length >= 3 &&
    occurrences.at(-1)!.at - occurrences.at(-3)!.at <= LASTING_STATE
  );
}

/** The renewal errors that led up to a loss. Older ones do not name their lease. */
function errorsBefore(loss: Observation, log: ObservedLog) {
  return [loss.object, SOME_LEASE]
    .map(lease => log.find('log-lease-failing', lease))
    .find(
      each => each && (loss.last.at ?? 0) - (each.last.at ?? 0) < 5 * MINUTE,
    );
}

/** What else in the log would keep any lease from being renewed. */
function sharedCauses(log: ObservedLog) {
  return [
    ...log.blamedBy(({ blamed }) => refKey(blamed) === refKey(ETCD)),
    ...log.blamedFor('log-leadership-lost', 'log-lease-failing'),
  ];
}

function election(wanted: Observation, log: ObservedLog): Note[] {
  const { object } = wanted;
  const lease = called('lease', object);
  const acquired = log.find('lease-acquired', object);
  const holder = log.find('lease-held', object)?.facts.holder;
  if (!acquired || byLastLine(acquired, wanted) < 0) {
    const text = holder
      ? `Standing by for ${lease}, which ${holder} holds.`
      : `Asked for ${lease}, and has not got it by the log's end.`;
    return [{ line: wanted.last, object, text }];
  }
  // Where renewals are logged too, only the first line is the acquisition.
  const end = acquired.facts.renewed ? 'first' : 'last';
  const took = (acquired[end].at ?? 0) - (wanted[end].at ?? 0);
  const text = sentences(
    `Became the leader for ${lease}.`,
    took >= SECOND && `The handover took ${formatDuration(took)}.`,
    holder && `The holder before was ${holder}.`,
  );
  return [{ line: acquired[end], object, text }];
}

const forbidden: LogCheck = {
  id: 'log-lease-forbidden',
  runbook: 'log-forbidden',
  recoveries: usable,
  endsAfter: retriedAtOnce,
  alarms: recurs(2),
  describe({ object, facts }) {
    const identity = identityOf(facts.user);
    return {
      ...describeDenial(facts),
      object: identity.kind === 'ServiceAccount' ? identity : object,
      severity: 'critical',
      explanation: sentences(
        `${facts.user} may not ${facts.right}, so it cannot hold ${called('leader lease', object)}.`,
        facts.missing && `RBAC says ${quote(facts.missing)}.`,
        'The process can look healthy, but its controllers do not run. It needs get, create and update on leases.',
      ),
      role: 'root',
      explains: [object],
    };
  },
};

const lost: LogCheck = {
  id: 'log-leadership-lost',
  runbook: 'log-lease-failing',
  // A process that asks again has been restarted, and now stands by.
  recoveries: ({ object }, log) =>
    log.about(object, 'lease-acquired', 'lease-held', 'lease-wanted'),
  flapping: flaps,
  activity: log => log.all('lease-wanted').flatMap(each => election(each, log)),
  endsAfter: fault => (flaps(fault) ? SLOWEST_RETRY : undefined),
  alarms: recurs(1),
  describe(fault, log) {
    const errors = errorsBefore(fault, log);
    const message = (errors ?? fault).facts.message;
    const lease = called('lease', fault.object);

    return {
      severity: flaps(fault) ? 'critical' : 'warning',
      title: `Leadership of ${lease} ${flaps(fault) ? 'keeps being lost' : 'was lost'}`,
      error: message,
      explanation: `Leader election could not renew ${lease} in time through the API server: ${quote(message)}. A leader that loses its lease exits, and its controllers stand still until it or a standby takes over.`,
      dependsOn: [
        ...(errors?.dependsOn ?? []),
        ...sharedCauses(log).filter(
          each => refKey(each) !== refKey(fault.object),
        ),
      ],
      seeAlso: [errors],
    };
  },
};

const failing: LogCheck = {
  id: 'log-lease-failing',
  recoveries: (fault, log) =>
    fault.object.name === UNNAMED
      ? log.all('lease-acquired')
      : usable(fault, log),
  endsAfter: retriedAtOnce,
  describe: ({ object, facts }, log) => ({
    title: `${object.name === UNNAMED ? 'A lease' : called('Lease', object)} cannot be read or renewed`,
    error: facts.message,
    explanation: `Leader election's calls to the API server fail with ${quote(facts.message)}. A candidate cannot take the lease meanwhile, and a leader loses it after its renew deadline.`,
    dependsOn: sharedCauses(log),
  }),
};

export const leaderElectionLogChecks = logChecks(100, 'leases', [
  forbidden,
  lost,
  failing,
]);
