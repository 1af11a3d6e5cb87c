import { ClusterView, Listing } from '../core/ClusterView';
import { Service } from './kinds/apiServer';
import { Namespace } from './kinds/core';
import { endpointsOf } from './serviceBackend';

/** The Services through which pods resolve names. Whatever it runs, kube-system's has the name or the label of kube-dns. */
export function dnsServices(state: ClusterView): Listing<Service> {
  const { items, complete } = state.list(Service, { namespace: 'kube-system' });
  const named = items.filter(each => each.metadata.name === 'kube-dns');
  const labelled = items.filter(
    ({ metadata, spec }) =>
      /^(kube-dns|coredns)$/.test(metadata.labels['k8s-app'] ?? '') &&
      spec.ports.some(each => each.port === 53),
  );
  // Spares a live cluster that is not OpenShift a watch.
  const ofOpenShift =
    state.known(Service, 'openshift-dns').length ||
    state.get(Namespace, 'openshift-dns').state !== 'missing'
      ? state.get(Service, 'dns-default', 'openshift-dns')
      : undefined;
  return {
    items: ofOpenShift?.object
      ? [ofOpenShift.object]
      : [...named, ...labelled].slice(0, 1),
    complete: complete && ofOpenShift?.state !== 'unread',
  };
}

/** The cluster's DNS Service, if it has no ready endpoint. One sick replica among sound ones is no outage. */
export function clusterDnsIfDown(state: ClusterView): Service[] {
  return state
    .memo(dnsServices)
    .items.filter(each => endpointsOf(state, each.metadata).ready === false);
}
