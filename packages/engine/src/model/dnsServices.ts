import { ClusterView, Listing } from '../core/ClusterView';
import { distinct } from '../core/collections';
import { Service } from './kinds/apiServer';

/** The Services through which pods resolve names. Whatever it runs, kube-system's has the name or the label of kube-dns. */
export function dnsServices(state: ClusterView): Listing<Service> {
  const labelled = state.list(Service, {
    namespace: 'kube-system',
    labels: { 'k8s-app': 'kube-dns' },
  });
  const named = [
    state.get(Service, 'kube-dns', 'kube-system'),
    state.get(Service, 'dns-default', 'openshift-dns'),
  ];
  return {
    items: distinct([...named.map(each => each.object), ...labelled.items]),
    complete: labelled.complete && named.every(each => each.state !== 'unread'),
  };
}
