import { Kind } from '../../core/Kind';
import { Observation } from '../../core/LogDigest';
import { quote, sentences } from '../../core/prose';
import { describeRef, fullName, ObjectRef, ref } from '../../core/refs';
import { MINUTE } from '../../core/time';
import { Service } from '../../model/kinds/apiServer';
import { ClusterRoleBinding, Role, RoleBinding } from '../../model/kinds/core';
import { logChecks } from '../../model/logs/judgeLogs';
import { LogCheck } from '../../model/logs/LogCheck';
import { ObservedLog } from '../../model/logs/ObservedLog';
import {
  LASTING_STATE,
  recurs,
  SLOWEST_RETRY,
  standsFor,
} from '../../model/logs/recurrence';
import { AUTHENTICATION_ROLE } from './csvRequirementMissing';

const KINDS: Record<string, Kind | string> = {
  role: Role,
  rolebinding: RoleBinding,
  clusterrolebinding: ClusterRoleBinding,
  serviceaccount: 'ServiceAccount',
  service: Service,
};

function missingIn(message: string, csv: ObjectRef): ObjectRef | undefined {
  const [, resource = '', name] =
    /^([a-z]+?)s?(?:\.[\w.]+)? "([^"]+)" not found/.exec(message) ?? [];
  if (!Object.hasOwn(KINDS, resource)) return undefined;
  const inKubeSystem =
    name === AUTHENTICATION_ROLE.name || name.endsWith('-auth-reader');
  return ref(
    KINDS[resource],
    name,
    inKubeSystem ? 'kube-system' : csv.namespace,
  );
}

/** Whether it failed again within minutes of succeeding, three times or more of late. */
function loops(
  { object, occurrences, quietFor }: Observation,
  log: ObservedLog,
) {
  const successes = log.find('csv-succeeded', object)?.occurrences ?? [];
  const since = occurrences.at(-1)!.at - 15 * MINUTE;
  const relapses = occurrences.filter(
    ({ at }, index) =>
      at >= since &&
      successes.some(
        success =>
          success.at <= at && success.at > (occurrences[index - 1]?.at ?? 0),
      ),
  );
  return relapses.length >= 3 && quietFor <= 5 * MINUTE;
}

function causesInNamespace(csv: ObjectRef, log: ObservedLog) {
  return log
    .blamedFor('log-installplan-failed', 'log-operatorgroup')
    .filter(each => (each.namespace ?? each.name) === csv.namespace);
}

function reasonOf({ facts }: Observation): string {
  return facts.reason ?? facts.likelyReason ?? '';
}

const failed: LogCheck = {
  id: 'log-csv-failed',
  recoveries: ({ object }, log) =>
    log.about(object, 'csv-succeeded', 'csv-removed'),
  flapping: loops,
  activity: log =>
    log
      .all('csv-succeeded')
      .filter(({ object }) => !log.find('log-csv-failed', object))
      .map(({ last, object }) => ({
        line: last,
        object,
        text: `Operator ${fullName(object)} was installed.`,
      })),
  endsAfter: () => LASTING_STATE,
  alarms(fault) {
    const reason = reasonOf(fault);
    const lasting = fault.lasted + fault.quietFor >= 3 * MINUTE;
    // A Deployment is unhealthy whenever its pod moves, and a failed write is tried again.
    if (reason === 'ComponentUnhealthy') return lasting;
    return reason !== 'InstallComponentFailed' || lasting || recurs(3)(fault);
  },
  describe(fault, log) {
    const { object: csv, facts } = fault;
    const reason = reasonOf(fault);
    const message = facts.message ?? facts.said ?? '';
    const missing = missingIn(message, csv);
    const looping = loops(fault, log);
    const progress = log.find('csv-progressed', csv);
    const waiting = progress?.facts.waiting;
    const title = `${csv.name} ${looping ? 'keeps failing and being reinstalled' : 'has failed'}`;
    // A wrong number of OperatorGroups fails every operator in the namespace.
    const neighbours = log.blamedBy(
      other =>
        /^(?:No|TooMany)OperatorGroup/.test(reason) &&
        reasonOf(other) === reason &&
        other.object.namespace === csv.namespace,
    );
    return {
      object: missing,
      alsoAbout: missing && [csv],
      severity: 'critical',
      title: missing
        ? `${describeRef(missing)} is missing, so operator ${title}`
        : `Operator ${title} (${reason})`,
      explanation: sentences(
        `ClusterServiceVersion ${fullName(csv)} ${looping ? 'goes from Succeeded to Failed again and again' : 'is in phase Failed'}, with reason ${reason}: ${quote(message)}.`,
        missing?.name === AUTHENTICATION_ROLE.name &&
          'The API server creates that Role only when RBAC is enabled.',
        !missing &&
          facts.said?.startsWith('needs reinstall: ') &&
          facts.said !== message &&
          `OLM says that it ${quote(facts.said, 200)}.`,
        !missing &&
          waiting &&
          !message.includes(waiting) &&
          `While installing, it says ${quote(waiting, 200)}.`,
      ),
      dependsOn: [...causesInNamespace(csv, log), ...neighbours],
      seeAlso: [log.find('csv-succeeded', csv), missing ? undefined : progress],
      values: { csv: csv.name, csvNamespace: csv.namespace },
    };
  },
};

const waiting: LogCheck = {
  id: 'log-csv-waiting',
  runbook: 'log-csv-failed',
  recoveries: ({ object }, log) =>
    log.about(object, 'csv-progressed', 'csv-succeeded', 'csv-removed'),
  // The CSV is a plan's first step, so its requirements are unmet for some seconds.
  alarms: fault => recurs(3, MINUTE)(fault) || standsFor(3 * MINUTE)(fault),
  endsAfter: () => SLOWEST_RETRY,
  commonplace: true,
  describe: ({ object }, log) => ({
    title: `Operator ${object.name} waits for requirements that are not met`,
    explanation: `ClusterServiceVersion ${fullName(object)} stays Pending with RequirementsNotMet (“requirements were not met”). The log does not say which; status.requirementStatus of the CSV does.`,
    dependsOn: [object, ...causesInNamespace(object, log)],
    values: { csv: object.name, csvNamespace: object.namespace },
  }),
};

const installing: LogCheck = {
  id: 'log-csv-installing',
  runbook: 'log-csv-failed',
  select: log =>
    log
      .all('log-csv-installing')
      .filter(({ object }) => !log.find('log-csv-failed', object)),
  recoveries: ({ object }, log) =>
    log.about(object, 'csv-succeeded', 'csv-removed'),
  alarms: recurs(3, 3 * MINUTE),
  commonplace: true,
  describe: ({ object, facts }) => ({
    title: `Operator ${object.name} does not finish installing`,
    explanation: `ClusterServiceVersion ${fullName(object)} stays in Installing: ${quote(facts.message)}.`,
    values: { csv: object.name, csvNamespace: object.namespace },
  }),
};

export const csvLogChecks = logChecks(60, 'operators', [
  failed,
  waiting,
  installing,
]);
