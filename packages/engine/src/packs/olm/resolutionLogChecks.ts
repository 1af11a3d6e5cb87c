import { Kind } from '../../core/Kind';
import { Observation, UNNAMED } from '../../core/LogDigest';
import { quote, sentences } from '../../core/prose';
import { describeRef, fullName, ObjectRef, ref } from '../../core/refs';
import { MINUTE } from '../../core/time';
import { logChecks } from '../../model/logs/judgeLogs';
import { LogCheck, LoggedFault } from '../../model/logs/LogCheck';
import { byLastLine, ObservedLog } from '../../model/logs/ObservedLog';
import {
  goesOnFor,
  LASTING_STATE,
  recurs,
  SLOWEST_RETRY,
  standsFor,
} from '../../model/logs/recurrence';
import { called } from '../../model/logs/wording';
import { CatalogSource, ClusterServiceVersion, Subscription } from './kinds';
import { UNREFERENCED } from './resolutionMessages';

/** The clauses that name a culprit, the most telling first. OLM prints them in any order. */
const CULPRITS: [kind: Kind, clause: RegExp][] = [
  [Subscription, /no operators found [^,]*? subscription ([\w.-]*\w)/],
  [ClusterServiceVersion, UNREFERENCED],
  [Subscription, /subscription (\S+) (?:requires|exists)/],
];

function nameOf({ name }: ObjectRef): string | undefined {
  return name === UNNAMED ? undefined : name;
}

function culpritIn(
  message: string,
  namespace: ObjectRef,
): { object: ObjectRef; clause: string } | undefined {
  for (const [kind, pattern] of CULPRITS) {
    const found = pattern.exec(message);
    if (found)
      return {
        object: ref(kind, found[1], nameOf(namespace)),
        clause: found[0],
      };
  }
  return undefined;
}

/** Bundles are unpacked only for a namespace that resolves. */
function pastResolution({ object }: Observation, log: ObservedLog) {
  return log.about(object, 'namespace-resolved', 'bundles-unpacking');
}

/** OLM tries a namespace 8 times within seconds, and then not until its next resync. */
function givenUp(fault: LoggedFault): boolean {
  return fault.recentCount >= 8 || standsFor(MINUTE)(fault);
}

/** Longer than OLM waits for a new version's pods. */
const UPGRADE = 10 * MINUTE;

/** In every upgrade the old and the new CSV conflict, until the new one has succeeded. */
function upgradeTarget(message = ''): string | undefined {
  return /@existing\/\S+ and @existing\/\S+ (?:originate|provide)/.test(message)
    ? /subscription \S+ requires @existing\/[\w-]+\/\/([\w.+-]*\w)/.exec(
        message,
      )?.[1]
    : undefined;
}

/** A failure to read a catalog ends when that catalog is READY: no line need say that it resolved. */
function catalogsBack({ dependsOn, facts }: Observation, log: ObservedLog) {
  const words = facts.message?.split(/[\s/:]/) ?? [];
  const returns = dependsOn
    .filter(
      ({ kind, name }) => kind === 'CatalogSource' && words.includes(name),
    )
    .map(catalog => log.find('catalog-ready', catalog));
  return returns.every(each => each !== undefined)
    ? returns.sort(byLastLine).slice(0, 1)
    : [];
}

/** OLM reports one namespace's trouble in several ways. */
function inNamespace(namespace: ObjectRef, log: ObservedLog) {
  return log.blamedBy(
    ({ object }) =>
      object.kind === 'Namespace' &&
      [object.name, UNNAMED].includes(namespace.name),
  );
}

const operatorGroup: LogCheck = {
  id: 'log-operatorgroup',
  runbook: 'operatorgroup-invalid',
  recoveries: pastResolution,
  endsAfter: () => SLOWEST_RETRY,
  alarms: fault => recurs(3)(fault) || givenUp(fault),
  describe({ object, facts }, log) {
    const none = /found 0|no operator group/.test(facts.message ?? '');
    return {
      title: `There is ${none ? 'no' : 'more than one'} OperatorGroup in ${called('namespace', object)}`,
      explanation: `OLM says ${quote(facts.message)}. It installs no operator in a namespace that has not exactly one OperatorGroup.`,
      dependsOn: inNamespace(object, log),
      values: {
        case: none ? 'none' : 'several',
        namespace: nameOf(object),
        name: undefined,
      },
    };
  },
};

const unresolved: LogCheck = {
  id: 'log-resolution-failed',
  runbook: 'subscription-failed',
  recoveries: (fault, log) => [
    ...pastResolution(fault, log),
    ...catalogsBack(fault, log),
  ],
  endsAfter: () => SLOWEST_RETRY,
  alarms(fault) {
    const { message } = fault.facts;
    if (upgradeTarget(message))
      return goesOnFor(fault, LASTING_STATE) >= UPGRADE;
    return message?.includes('not satisfiable')
      ? recurs(2)(fault) || goesOnFor(fault, SLOWEST_RETRY) > 0
      : givenUp(fault);
  },
  describe({ object, facts: { message = '' } }, log) {
    const target = upgradeTarget(message);
    if (target) {
      const csv = ref(ClusterServiceVersion, target, nameOf(object));
      return {
        object: csv,
        title: `The upgrade to ${fullName(csv)} has not finished`,
        explanation: `OLM cannot resolve ${called('namespace', object)} while the old and the new version both exist, which they do until ${target} has succeeded. Its status says what it waits for. The old version is not left over: do not delete it.`,
        values: { namespace: nameOf(object) },
      };
    }
    const culprit = culpritIn(message, object);
    const [, catalog, catalogNamespace] =
      /from catalog (\S+) in namespace (\S+)/.exec(message) ?? [];
    const { kind, name } = culprit?.object ?? {};
    const place = called('namespace', object);
    const quoted = quote(message, 400);
    return {
      object: culprit?.object,
      title: culprit
        ? `${describeRef(culprit.object)} keeps OLM from resolving ${place}`
        : `OLM cannot resolve ${place}`,
      explanation: sentences(
        `Resolution fails with ${culprit && !quoted.includes(culprit.clause) ? quote(`constraints not satisfiable: ${culprit.clause}`) : quoted}.`,
        'No operator in that namespace is installed or upgraded meanwhile.',
      ),
      dependsOn: [
        ...(catalog ? [ref(CatalogSource, catalog, catalogNamespace)] : []),
        ...inNamespace(object, log),
      ],
      values: {
        case: kind === 'ClusterServiceVersion' ? 'left-over' : 'other',
        namespace: nameOf(object),
        subscription: kind === 'Subscription' ? name : undefined,
      },
    };
  },
};

const unpack: LogCheck = {
  id: 'log-bundle-unpack-failed',
  runbook: 'bundle-unpack-failed',
  recoveries: ({ object }, log) => log.about(object, 'namespace-resolved'),
  endsAfter: () => SLOWEST_RETRY,
  alarms: recurs(1),
  describe: ({ object, facts }) => ({
    title: `An operator's bundle cannot be unpacked for ${called('namespace', object)}`,
    explanation: `OLM says ${quote(facts.message)}. Usually the bundle's image cannot be pulled. The install or upgrade does not begin.`,
    values: { namespace: nameOf(object) },
  }),
};

const installPlan: LogCheck = {
  id: 'log-installplan-failed',
  runbook: 'installplan-failed',
  recoveries: ({ object }, log) => log.about(object, 'installplan-complete'),
  endsAfter: ({ facts }) => (facts.failed ? LASTING_STATE : undefined),
  alarms: fault => Boolean(fault.facts.failed) || recurs(3)(fault),
  describe: ({ object, facts }) => ({
    title: `InstallPlan ${fullName(object)} ${facts.failed ? 'has failed' : 'cannot be carried out'}`,
    explanation: sentences(
      facts.message
        ? `A step of the plan fails with ${quote(facts.message, 400)}.`
        : 'The plan is in phase Failed; its status says why.',
      'OLM retries a step for a minute, then gives the plan up for good.',
    ),
  }),
};

export const resolutionLogChecks = logChecks(50, 'operators', [
  operatorGroup,
  unresolved,
  unpack,
  installPlan,
]);
