import { ClusterView } from '../../core/ClusterView';
import { ObjectRef, refOf } from '../../core/refs';
import { ClusterOperator } from './kinds';

/** Namespaces that many operators list without running in them. */
export const SHARED_NAMESPACE =
  /^(kube-.*|default|openshift|openshift-config.*|openshift-infra)$/;

/** The ClusterOperators that run in a namespace, or manage what does. */
export function operatorsOfNamespace(
  state: ClusterView,
  namespace: string,
): ObjectRef[] {
  if (SHARED_NAMESPACE.test(namespace)) return [];
  return state
    .known(ClusterOperator)
    .filter(
      ({ metadata, status }) =>
        namespace.replace(/-operator$/, '') === `openshift-${metadata.name}` ||
        status.relatedObjects.some(each => each.name === namespace),
    )
    .map(refOf);
}
