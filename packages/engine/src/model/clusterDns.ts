import { ClusterView } from '../core/ClusterView';
import { Service } from './kinds/apiServer';
import { Namespace } from './kinds/core';
import { endpointsOf } from './serviceBackend';

const DNS_SERVICES = [
  { namespace: 'kube-system', name: 'kube-dns' },
  { namespace: 'openshift-dns', name: 'dns-default' },
];

/** The cluster's DNS Service, if it has no ready endpoint. One sick replica among sound ones is no outage. */
export function clusterDnsIfDown(state: ClusterView): Service[] {
  return DNS_SERVICES.flatMap(({ name, namespace }) => {
    // Spares a live cluster that is not OpenShift a watch.
    if (
      !state.known(Service, namespace).length &&
      state.get(Namespace, namespace).state === 'missing'
    )
      return [];
    const service = state.get(Service, name, namespace).object;
    return service && endpointsOf(state, { name, namespace }).ready === false
      ? [service]
      : [];
  });
}
