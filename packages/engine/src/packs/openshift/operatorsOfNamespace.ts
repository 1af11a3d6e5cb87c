import { ClusterView } from '../../core/ClusterView';
import { distinct } from '../../core/collections';
import { ObjectRef, refOf } from '../../core/refs';
import { ClusterOperator } from './kinds';

/** Namespaces that many operators list without running in them. */
export const SHARED_NAMESPACE =
  /^(kube-.*|default|openshift|openshift-config.*|openshift-infra)$/;

/** By the name of each namespace, or other object, that may be theirs. */
function operatorsByName(state: ClusterView): Map<string, ClusterOperator[]> {
  const index = new Map<string, ClusterOperator[]>();
  for (const operator of state.known(ClusterOperator)) {
    const own = `openshift-${operator.metadata.name}`;
    const related = operator.status.relatedObjects.map(each => each.name);
    for (const name of distinct([own, `${own}-operator`, ...related]))
      index.set(name, [...(index.get(name) ?? []), operator]);
  }
  return index;
}

/** The ClusterOperators that run in a namespace, or manage what does. */
export function operatorsOfNamespace(
  state: ClusterView,
  namespace: string,
): ObjectRef[] {
  if (SHARED_NAMESPACE.test(namespace)) return [];
  return state.memo(operatorsByName).get(namespace)?.map(refOf) ?? [];
}
