import { ClusterView } from '../../core/ClusterView';
import { uniqueBy } from '../../core/collections';
import { evidence } from '../../core/evidence';
import { Finding, Likeness } from '../../core/Finding';
import { changedAt } from '../../core/objects';
import { quote, sentences } from '../../core/prose';
import { fullName, ObjectRef, ref, refOf, refsOf } from '../../core/refs';
import { APIService } from '../../model/kinds/apiServer';
import { Namespace } from '../../model/kinds/core';
import { Deployment } from '../../model/kinds/workloads';
import { mentionedIn } from '../../model/mentionedIn';
import { meaningOfReason, unmetRequirements } from './csvReasons';
import { CsvTrouble, csvTroubles, FALLEN_SECONDS } from './csvTrouble';
import { ClusterServiceVersion, Subscription } from './kinds';
import { olmController } from './olmItself';

/** Reasons that only say "it is not running", and leave the why to the Deployment or APIService. */
const ABOUT_COMPONENTS =
  /^(InstallWaiting|InstallSucceeded|InstallCheckFailed|ComponentUnhealthy|NeedsReinstall|AllRequirementsMet|APIService.*)$/;

function dependencies(
  state: ClusterView,
  { csv, decisive, type }: CsvTrouble,
): ObjectRef[] {
  const { namespace, name } = csv.metadata;
  const neighbours = state.known(ClusterServiceVersion, namespace);
  if (csv.status.phase === 'Replacing') {
    const successors = neighbours.filter(each => each.spec.replaces === name);
    // With its successor deleted, it is a left-over.
    return refsOf(successors, csv, olmController(state, 'olm-operator'));
  }
  const components = [
    ...csv.spec.install.spec.deployments.map(each =>
      ref(Deployment, each.name ?? '', namespace),
    ),
    ...csv.spec.apiservicedefinitions.owned.map(each =>
      ref(APIService, `${each.version}.${each.group}`),
    ),
  ];
  // A successor waits, silently, until its predecessor is Replacing.
  const predecessors = neighbours.filter(
    each =>
      each.metadata.name === csv.spec.replaces &&
      each.status.phase === 'Pending',
  );
  return refsOf(
    mentionedIn(state, decisive.message),
    unmetRequirements(csv)
      .filter(each => each.kind === 'APIService')
      .map(each => ref(APIService, each.name ?? '')),
    ABOUT_COMPONENTS.test(decisive.reason ?? '') && components,
    csv.status.phase === 'Pending' && predecessors,
    type === 'stuck' &&
      decisive.reason !== 'RequirementsNotMet' &&
      olmController(state, 'olm-operator'),
  );
}

/** Where OperatorGroups were not read, the CSVs that complain of them still have one fault. */
function sharedGroup({ csv, decisive }: CsvTrouble): Likeness | undefined {
  const { namespace = '' } = csv.metadata;
  if (decisive.reason !== 'TooManyOperatorGroups') return undefined;
  return {
    key: `operatorgroups|${namespace}`,
    describe: findings => ({
      object: ref(Namespace, namespace),
      title: `Namespace ${namespace} has several OperatorGroups`,
      explanation: `OLM needs exactly one OperatorGroup in a namespace, and fails ${findings.length} CSVs in ${namespace} with TooManyOperatorGroups.`,
    }),
  };
}

/** Picks the repair that fits. A reinstall deletes the CSV, so it is never offered during an upgrade. */
function csvRunbookValues(
  state: ClusterView,
  { csv, fallen, decisive: { reason, message = '' } }: CsvTrouble,
): Finding['values'] {
  const { namespace, name } = csv.metadata;
  const names = csv.spec.install.spec.deployments.map(each => each.name);
  const named = /deployment(?:\.apps)? "?([\w.-]*\w)/i.exec(message)?.[1];
  // The runbook deletes it, so one of several is not guessed.
  const deployment =
    names.length === 1 ? names[0] : names.find(each => each === named);
  if (/Deployment.*field is immutable/.test(message))
    return { case: 'immutable', deployment: named ?? deployment };
  if (
    reason === 'InstallCheckFailed' ||
    reason === 'ComponentUnhealthy' ||
    (fallen && reason === 'InstallWaiting')
  )
    return { case: 'unavailable', deployment };
  if (reason === 'InstallComponentFailedNoRetry') return { case: 'no-retry' };

  const upgrading = state
    .known(ClusterServiceVersion, namespace)
    .some(
      ({ metadata, spec }) =>
        metadata.name === csv.spec.replaces || spec.replaces === name,
    );
  if (upgrading) return { case: 'upgrade' };
  // A new install would meet the same OperatorGroup, or the same conflict.
  if (/OperatorGroup|Conflict|TargetNamespaces/.test(reason ?? ''))
    return { case: 'other' };
  const subscription = state
    .known(Subscription, namespace)
    .find(each => each.status.installedCSV === name)?.metadata.name;
  return { case: subscription ? 'reinstall' : 'other', subscription };
}

interface CsvVerdict extends Partial<Finding> {
  /** Follows the CSV's name: "has failed". */
  fault: string;
  detail?: string;
}

/** One finding for each CSV in trouble of `type`. */
export function csvFindings(
  state: ClusterView,
  type: CsvTrouble['type'],
  describe: (trouble: CsvTrouble) => CsvVerdict,
): Finding[] {
  return state
    .memo(csvTroubles)
    .filter(trouble => trouble.type === type)
    .map(trouble => {
      const { csv, decisive, failures, since, fallen } = trouble;
      const { fault, detail, ...rest } = describe(trouble);
      const title = `CSV ${fullName(csv.metadata)} ${fault}`;
      const entries = uniqueBy(
        [decisive, ...failures.toReversed()],
        each => `${each.reason}|${each.message}`,
      ).slice(0, 3);
      return {
        object: refOf(csv),
        severity: type === 'stuck' ? 'warning' : 'critical',
        title,
        effect: `operator ${csv.metadata.name} ${fault}`,
        ...rest,
        explanation: sentences(
          `${title}.`,
          detail,
          decisive.reason &&
            `${decisive.reason}: ${quote(decisive.message, 340)}`,
          meaningOfReason(state, trouble),
        ),
        // A loop's entries are seconds old and replaced as fast; their times would only be noise.
        evidence: entries.map(each =>
          evidence(
            csv,
            `${each.phase ?? 'No phase'} (${each.reason ?? 'no reason'}): ${each.message ?? ''}`,
            type === 'looping' ? undefined : changedAt(each),
          ),
        ),
        since,
        onset: type === 'failed' ? undefined : 'or-earlier',
        graceSeconds:
          fallen && csv.status.phase !== 'Failed' ? FALLEN_SECONDS : undefined,
        alike: sharedGroup(trouble),
        dependsOn: dependencies(state, trouble),
        values: csvRunbookValues(state, trouble),
      };
    });
}
