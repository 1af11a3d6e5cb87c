import { ClusterView } from '../../core/ClusterView';
import { ObjectRef, ref } from '../../core/refs';
import { Service } from '../../model/kinds/apiServer';
import { endpointsOf } from '../../model/serviceBackend';

const DNS_SERVICES = [
  { namespace: 'kube-system', name: 'kube-dns' },
  { namespace: 'openshift-dns', name: 'dns-default' },
];

/** The cluster's DNS Service, if it has no ready endpoint. One sick replica among sound ones explains nothing. */
export function clusterDnsIfDown(state: ClusterView): ObjectRef[] {
  return DNS_SERVICES.filter(
    service =>
      state.get(Service, service.name, service.namespace).object &&
      endpointsOf(state, service).ready === false,
  ).map(({ name, namespace }) => ref(Service, name, namespace));
}
