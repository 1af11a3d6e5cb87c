import { ClusterView } from '../../core/ClusterView';
import { listed } from '../../core/prose';
import { fullName } from '../../core/refs';
import { CsvTrouble } from './csvTrouble';
import { ClusterServiceVersion, OperatorGroup } from './kinds';

export type Requirement =
  ClusterServiceVersion['status']['requirementStatus'][number];

export function unmetRequirements({
  status,
}: ClusterServiceVersion): Requirement[] {
  if (status.reason !== 'RequirementsNotMet') return [];
  return status.requirementStatus.filter(
    each => each.status !== 'Present' && each.status !== 'DeploymentFound',
  );
}

function describeUnmet(csv: ClusterServiceVersion): string | undefined {
  const unmet = unmetRequirements(csv).map(
    ({ kind, name, status, message }) =>
      `${kind} ${name} (${message || status})`,
  );
  return unmet.length ? `Unmet: ${listed(unmet)}.` : undefined;
}

function describeModes(state: ClusterView, csv: ClusterServiceVersion): string {
  const [group] = state.known(OperatorGroup, csv.metadata.namespace);
  const modes = csv.spec.installModes.flatMap(
    each => (each.supported && each.type) || [],
  );
  const targets =
    group?.status.namespaces.map(each => each || 'all namespaces') ?? [];
  const targeting =
    group && targets.length
      ? `, but OperatorGroup ${group.metadata.name} targets ${listed(targets)}`
      : '';
  return `The operator supports ${listed(modes, 4) || 'no install mode'}${targeting}.`;
}

/** The message does not say who else provides the API, but each group lists what it provides. */
function describeRival(
  state: ClusterView,
  csv: ClusterServiceVersion,
): string | undefined {
  const owned = csv.spec.customresourcedefinitions.owned.map(
    each => each.name ?? '',
  );
  const rivals = state
    .known(ClusterServiceVersion)
    .filter(
      other =>
        other !== csv &&
        other.spec.customresourcedefinitions.owned.some(each =>
          owned.includes(each.name ?? ''),
        ),
    );
  if (!rivals.length)
    return 'Another OperatorGroup with overlapping targets provides the same API; see their olm.providedAPIs annotations.';
  const [rival] = rivals;
  const [group] = state.known(OperatorGroup, rival.metadata.namespace);
  const shared = rival.spec.customresourcedefinitions.owned.find(each =>
    owned.includes(each.name ?? ''),
  )?.name;
  return `CSV ${fullName(rival.metadata)}${group ? ` (OperatorGroup ${group.metadata.name})` : ''} already provides ${shared} to overlapping namespaces, and only one may.`;
}

/** What OLM's reason means, where its message does not say. */
export function meaningOfReason(
  state: ClusterView,
  { csv, decisive }: CsvTrouble,
): string | undefined {
  switch (decisive.reason) {
    case 'RequirementsNotMet':
      return describeUnmet(csv);
    case 'UnsupportedOperatorGroup':
      return describeModes(state, csv);
    case 'InterOperatorGroupOwnerConflict':
    case 'OwnerConflict':
      return describeRival(state, csv);
    case 'OperatorConditionNotUpgradeable':
      return `${csv.spec.replaces} keeps running, and reports Upgradeable=False in its OperatorCondition. Deleting its CSV would override that hold.`;
    case 'InstallComponentFailed':
      return 'The API server rejects an object that OLM must create or update.';
    case 'InstallComponentFailedNoRetry':
      return 'OLM was forbidden to create part of the operator, and does not try again.';
    case 'CannotModifyStaticOperatorGroupProvidedAPIs':
      return 'Its OperatorGroup has static provided APIs, and they lack those of this operator.';
    case 'APIServiceResourceIssue':
      return 'OLM checks what backs an APIService only after a successful install, and then installs again.';
    case undefined:
      return csv.status.phase
        ? undefined
        : 'OLM has not looked at it: check that olm-operator runs.';
    default:
      return undefined;
  }
}
