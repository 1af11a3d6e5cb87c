import { distance } from 'fastest-levenshtein';
import { ClusterView } from '../core/ClusterView';
import { distinct } from '../core/collections';
import { groupOf, Kind } from '../core/Kind';
import { listed } from '../core/prose';
import { APIService } from '../model/kinds/apiServer';
import { CustomResource, withConditions } from './customKind';

type Rule = CustomResource & { condition: string; status: string };

const CORRECT =
  'Correct the rule in resourceChecks, or turn it off for this cluster.';

function misspelling(
  name: string,
  names: readonly string[],
): string | undefined {
  return names.find(
    each => distance(each.toLowerCase(), name.toLowerCase()) <= 2,
  );
}

/** A cluster without the API group lacks the add-on, which is fine. Each served version has an APIService. */
function whyNotServed(
  state: ClusterView,
  rule: Rule,
  kind: Kind,
): string | undefined {
  const { group, plural } = kind;
  const served = state
    .known(APIService)
    .map(each =>
      each.metadata.name.replace('.', '/').split('/').reverse().join('/'),
    );
  const versions = served.filter(each => groupOf(each) === group);
  if (versions.includes(rule.apiVersion))
    return `The cluster serves ${rule.apiVersion}, but no resource “${plural}” for the kind ${rule.kind}. ${CORRECT}`;
  const meant = versions.length
    ? listed(versions)
    : misspelling(rule.apiVersion, served);
  return (
    meant &&
    `The cluster serves ${meant}, but not ${rule.apiVersion}. ${CORRECT}`
  );
}

/** A condition whose True is the fault, such as Stalled, is often left out while all is well. */
function whyNoCondition(
  state: ClusterView,
  rule: Rule,
  kind: Kind,
): string | undefined {
  const types = distinct(
    state
      .known(kind)
      .flatMap(each =>
        withConditions(each).status.conditions.map(({ type }) => type),
      ),
  ).sort();
  if (!types.length || types.includes(rule.condition)) return undefined;
  if (rule.status === 'True' && !misspelling(rule.condition, types))
    return undefined;
  return `No ${rule.kind} has a condition “${rule.condition}”; they have ${listed(types, 6)}. ${CORRECT}`;
}

/** Why a rule on a custom resource can never fire on this cluster, although its add-on is there. */
export function whyRuleCannotMatch(
  state: ClusterView,
  rule: Rule,
  kind: Kind,
): string | undefined {
  // Rules on two versions of a kind share its objects, and only one version need be served.
  return state.coverageOf(kind) === 'absent' && !state.known(kind).length
    ? whyNotServed(state, rule, kind)
    : whyNoCondition(state, rule, kind);
}
