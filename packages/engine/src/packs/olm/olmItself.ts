import { ClusterView } from '../../core/ClusterView';
import { distinct } from '../../core/collections';
import { ObjectRef, ref } from '../../core/refs';
import { Deployment } from '../../model/kinds/workloads';
import { ClusterServiceVersion } from './kinds';

/** OLM installs its package server, as a CSV, in its own namespace. Upstream that is `olm`. */
export function olmNamespaces(state: ClusterView): string[] {
  const homes = state
    .known(ClusterServiceVersion)
    .filter(csv =>
      csv.spec.apiservicedefinitions.owned.some(
        api => api.group === 'packages.operators.coreos.com',
      ),
    )
    .map(csv => csv.metadata.namespace);
  return homes.length
    ? distinct(homes)
    : ['olm', 'openshift-operator-lifecycle-manager'];
}

/** `olm-operator` moves CSVs on; `catalog-operator` moves Subscriptions, plans and catalogs. */
export function olmController(
  state: ClusterView,
  name: 'olm-operator' | 'catalog-operator',
): ObjectRef[] {
  return state
    .memo(olmNamespaces)
    .map(namespace => ref(Deployment, name, namespace));
}
