import { ClusterView } from '../../core/ClusterView';
import { uniqueBy } from '../../core/collections';
import { groupOf, kindId } from '../../core/Kind';
import { isUnwell } from '../../model/conventions';
import { genericKind } from '../../model/defineResource';
import { isHomeOfPlatform } from '../../model/platform';
import { genericKinds } from '../../model/resources';
import { runningSeries } from '../../model/warningSeries';

/** So that the cost of reading a cluster grows neither with its tenants nor with its CRDs. */
const LOOKUPS = 20;

interface Pointer {
  apiVersion?: string;
  kind?: string;
  namespace?: string;
  name?: string;
}

/** What the unwell resources at hand refer to. */
function fromUnwell(state: ClusterView): Pointer[] {
  return state
    .memo(genericKinds)
    .flatMap(kind => state.known(kind))
    .filter(isUnwell)
    .flatMap(({ apiVersion, metadata: { namespace }, spec }) =>
      spec.references.map(each => ({
        ...each,
        // A live source finds the version that is served, and whether the kind has namespaces.
        apiVersion:
          each.apiVersion ?? (each.group ? `${each.group}/v1` : apiVersion),
        namespace: each.namespace ?? namespace,
      })),
    );
}

/** Asks a live source for the custom resources that are worth a look: the platform's first, and one of each kind. */
export function followResources(state: ClusterView): void {
  const pointers: Pointer[] = [
    ...fromUnwell(state),
    ...state.memo(runningSeries).map(each => each.events[0].involvedObject),
  ].filter(
    ({ apiVersion = '', kind = '' }) =>
      groupOf(apiVersion).includes('.') &&
      !state.registry.find(kind, apiVersion),
  );
  const kindOf = ({ apiVersion = '', kind = '' }: Pointer) =>
    kindId({ kind, group: groupOf(apiVersion) });
  const rank = ({ namespace }: Pointer) =>
    Number(Boolean(namespace) && !isHomeOfPlatform(state, namespace));
  const wanted = uniqueBy(
    [...uniqueBy(pointers, kindOf), ...pointers],
    each => `${kindOf(each)}/${each.namespace}/${each.name}`,
  ).sort((a, b) => rank(a) - rank(b));
  for (const { apiVersion, kind, namespace, name = '' } of wanted.slice(
    0,
    LOOKUPS,
  )) {
    const generic = genericKind(apiVersion, kind, Boolean(namespace));
    if (generic) state.get(generic, name, namespace);
  }
}
