import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { groupsOf } from '../../core/collections';
import { evidence } from '../../core/evidence';
import { Finding } from '../../core/Finding';
import { listed, sentences } from '../../core/prose';
import { describeRef, fullName, ref, refKey, refOf } from '../../core/refs';
import { isRbacOff, isRbacOn } from '../../model/isRbacOff';
import { CustomResourceDefinition } from '../../model/kinds/apiServer';
import { Role } from '../../model/kinds/core';
import { unmetRequirements } from './csvReasons';
import { CsvTrouble, csvTroubles } from './csvTrouble';
import { troubledPlans } from './installPlanFailed';

/** Every API server with RBAC creates this Role, and OLM binds each APIService's account to it. */
export const AUTHENTICATION_ROLE = ref(
  Role,
  'extension-apiserver-authentication-reader',
  'kube-system',
);

const missesRole = ({ decisive }: CsvTrouble) =>
  decisive.message?.includes(`"${AUTHENTICATION_ROLE.name}" not found`) ??
  false;

function missingRole(
  state: ClusterView,
  { csv, decisive, type }: CsvTrouble,
): Finding {
  const off = isRbacOff(state) ? 'RBAC is off' : 'RBAC is probably off';
  const on = isRbacOn(state);
  const symptom = type === 'looping' ? 'loops' : 'fails';
  return {
    object: AUTHENTICATION_ROLE,
    severity: 'critical',
    title: `CSV ${csv.metadata.name} ${symptom} because Role ${fullName(AUTHENTICATION_ROLE)} is missing${on ? '' : `: ${off}`}`,
    explanation: `After each install of CSV ${fullName(csv.metadata)}, OLM looks for Role ${fullName(AUTHENTICATION_ROLE)}, does not find it, fails the CSV and starts over, so it mostly reads Installing. ${on ? 'RBAC is on, so the Role was deleted; the API server creates it again only when it starts.' : `The API server creates that Role at start only when it runs with RBAC, so ${isRbacOff(state) ? off : `${off}, unless the Role was deleted`}.`}`,
    evidence: [evidence(csv, `${decisive.reason}: ${decisive.message}`)],
    values: {
      case: 'Role',
      csv: csv.metadata.name,
      csvNamespace: csv.metadata.namespace,
    },
    explains: [refOf(csv)],
    supersedes: 'rbac-disabled',
    role: 'contributing',
  };
}

function missingRequirement(
  state: ClusterView,
  { csv, since }: CsvTrouble,
): Finding | [] {
  const absent = unmetRequirements(csv).filter(
    each =>
      each.status === 'NotPresent' &&
      /^(CustomResourceDefinition|ServiceAccount)$/.test(each.kind ?? ''),
  );
  const { name, namespace } = csv.metadata;
  // A CSV is a plan's first step, so what a plan has not yet created is the plan's trouble.
  const planned = state
    .memo(troubledPlans)
    .some(
      plan =>
        plan.metadata.namespace === namespace &&
        plan.spec.clusterServiceVersionNames.includes(name),
    );
  if (!absent.length || planned) return [];

  const [first, ...others] = absent;
  const object = state.registry.resolve(
    ref(first.kind ?? '', first.name ?? '', namespace),
  );
  const { owned, required } = csv.spec.customresourcedefinitions;
  const version = [...owned, ...required].find(
    each => each.name === first.name,
  )?.version;
  const crd = version
    ? state.get(CustomResourceDefinition, object.name).object
    : undefined;
  const unserved = crd !== undefined || /not served/i.test(first.message ?? '');
  const problem = unserved ? `does not serve version ${version}` : 'is missing';
  return {
    object,
    severity: 'warning',
    title: `${describeRef(object)} ${problem}`,
    explanation: sentences(
      `CSV ${fullName(csv.metadata)} needs ${describeRef(object)}${version ? ` at ${version}` : ''}, which ${problem} (RequirementsNotMet).`,
      crd &&
        `It serves ${listed(crd.spec.versions.flatMap(each => (each.served && each.name) || []))}.`,
      others.length &&
        `Also missing: ${listed(others.map(each => `${each.kind} ${each.name}`))}.`,
      'OLM waits in Pending, and does not create it again by itself.',
    ),
    evidence: absent
      .slice(0, 5)
      .map(each =>
        evidence(
          csv,
          `${each.kind} ${each.name}: ${each.status}. ${each.message ?? ''}`,
        ),
      ),
    since,
    values: { case: object.kind, csv: name, csvNamespace: namespace },
    explains: [refOf(csv)],
    role: 'contributing',
  };
}

export const csvRequirementMissing: Check = {
  id: 'csv-requirement-missing',
  acceptsRows: true,
  subject: 'operators',
  finds:
    'Cause only. A troubled CSV lacks a CRD, a version of one, a ServiceAccount, or the Role that only RBAC creates.',
  graceSeconds: 0,
  run(state) {
    const findings = state
      .memo(csvTroubles)
      .flatMap(trouble =>
        missesRole(trouble)
          ? missingRole(state, trouble)
          : missingRequirement(state, trouble),
      );
    return groupsOf(findings, each => refKey(each.object)).map(same => ({
      ...same[0],
      explains: same.flatMap(each => each.explains ?? []),
    }));
  },
};
