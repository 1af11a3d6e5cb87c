import { ClusterView } from '../../core/ClusterView';
import { listed } from '../../core/prose';
import { fullName } from '../../core/refs';
import { CsvTrouble } from './csvTrouble';
import { ClusterServiceVersion, OperatorGroup } from './kinds';

type Requirement = ClusterServiceVersion['status']['requirementStatus'][number];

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

function describeModes(csv: ClusterServiceVersion, state: ClusterView): string {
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
function describeConflict(
  csv: ClusterServiceVersion,
  state: ClusterView,
): string {
  const crdsOf = ({ spec }: ClusterServiceVersion) =>
    spec.customresourcedefinitions.owned.map(each => each.name ?? '');
  const owned = crdsOf(csv);
  for (const other of state.known(ClusterServiceVersion)) {
    const shared = crdsOf(other).find(name => owned.includes(name));
    if (other === csv || shared === undefined) continue;
    const [group] = state.known(OperatorGroup, other.metadata.namespace);
    return `CSV ${fullName(other.metadata)}${group ? ` (OperatorGroup ${group.metadata.name})` : ''} already provides ${shared} to overlapping namespaces, and only one may.`;
  }
  return 'Another OperatorGroup with overlapping targets provides the same API; see their olm.providedAPIs annotations.';
}

const MEANINGS: Record<
  string,
  (csv: ClusterServiceVersion, state: ClusterView) => string | undefined
> = {
  RequirementsNotMet: describeUnmet,
  UnsupportedOperatorGroup: describeModes,
  InterOperatorGroupOwnerConflict: describeConflict,
  OwnerConflict: describeConflict,
  OperatorConditionNotUpgradeable: ({ spec }) =>
    `${spec.replaces} keeps running, and reports Upgradeable=False in its OperatorCondition. Deleting its CSV would override that hold.`,
  InstallComponentFailed: () =>
    'The API server rejects an object that OLM must create or update.',
  InstallComponentFailedNoRetry: () =>
    'OLM was forbidden to create part of the operator, and does not try again.',
  CannotModifyStaticOperatorGroupProvidedAPIs: () =>
    'Its OperatorGroup has static provided APIs, and they lack those of this operator.',
  APIServiceResourceIssue: () =>
    'OLM checks what backs an APIService only after a successful install, and then installs again.',
};

/** What OLM's reason means, where its message does not say. */
export function meaningOfReason(
  state: ClusterView,
  { csv, decisive: { reason } }: CsvTrouble,
): string | undefined {
  if (reason === undefined && !csv.status.phase)
    return 'OLM has not looked at it: check that olm-operator runs.';
  return reason && Object.hasOwn(MEANINGS, reason)
    ? MEANINGS[reason](csv, state)
    : undefined;
}
