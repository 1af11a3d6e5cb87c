import { ClusterView } from '../../core/ClusterView';
import { groupOf, Kind } from '../../core/Kind';
import { listed } from '../../core/prose';
import { APIService } from '../../model/kinds/apiServer';
import { genericKinds } from '../../model/resources';
import { misspelling } from './misspelling';

const CORRECT = 'Correct the check, or turn it off for this cluster.';

/** A file on which a check is tried has no APIServices, and only its objects show a slip. */
function whyNotInFile(state: ClusterView, kind: Kind): string | undefined {
  const unknown = state.memo(genericKinds).map(each => each.id);
  const meant =
    state.coverageOf(kind) !== 'read' && misspelling(kind.id, unknown);
  return meant
    ? `There are objects of ${meant}, but none of ${kind.id}. ${CORRECT}`
    : undefined;
}

/** Why a declared kind is not found, although its add-on is there. A cluster without the API group lacks the add-on, which is fine. */
export function whyNotServed(
  state: ClusterView,
  kind: Kind,
): string | undefined {
  // Checks on two versions of a kind share its objects, and only one version need be served.
  if (state.known(kind).length) return undefined;
  if (state.coverageOf(kind) !== 'absent') return whyNotInFile(state, kind);
  const { apiVersion, group, plural } = kind;
  const served = state
    .known(APIService)
    .map(each =>
      each.metadata.name.replace('.', '/').split('/').reverse().join('/'),
    );
  const versions = served.filter(each => groupOf(each) === group);
  if (versions.includes(apiVersion))
    return `The cluster serves ${apiVersion}, but no resource “${plural}” for the kind ${kind.kind}. ${CORRECT}`;
  const meant = versions.length
    ? listed(versions)
    : misspelling(apiVersion, served);
  return (
    meant && `The cluster serves ${meant}, but not ${apiVersion}. ${CORRECT}`
  );
}
