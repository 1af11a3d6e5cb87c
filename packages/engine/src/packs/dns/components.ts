import { ClusterView } from '../../core/ClusterView';
import { PlatformComponent } from '../../core/PlatformComponent';
import { refsOf } from '../../core/refs';
import { workloadsOf } from '../../model/components';
import { clusterDnsIfDown } from '../../model/dnsServices';
import { Node } from '../../model/kinds/core';
import { wantedReplicas, Workload } from '../../model/ownership';
import { failedLookups } from './failedLookups';

/** CoreDNS or kube-dns: both have the older one's label. */
export const server: PlatformComponent = {
  name: 'DNS',
  subject: 'dns',
  labels: [],
  otherLabels: [
    { 'k8s-app': 'kube-dns' },
    { 'k8s-app': 'coredns' },
    { 'dns.operator.openshift.io/daemonset-dns': 'default' },
  ],
  effect: 'no name resolves in the cluster',
  severity: 'critical',
  whenDown: () => ({ reach: 'all', effect: 'cluster DNS is down' }),
  neededBy: state =>
    mayUseOtherResolver(state) ? [] : refsOf(state.memo(clusterDnsIfDown)),
};

/** GKE and EKS label the DNS server that they install. */
function mayBeOfCloud({ metadata: { labels } }: Workload): boolean {
  return (
    'addonmanager.kubernetes.io/mode' in labels ||
    'eks.amazonaws.com/component' in labels
  );
}

/** GKE with Cloud DNS, and EKS Auto Mode, answer on the node itself. */
export function mayUseOtherResolver(state: ClusterView): boolean {
  if (state.memo(failedLookups).length) return false;
  const nodes = state.known(Node);
  if (!nodes.length && !state.holdsAll(Node))
    return workloadsOf(state, server).every(
      each => wantedReplicas(each) || mayBeOfCloud(each),
    );
  return nodes.every(
    ({ metadata: { labels } }) =>
      'cloud.google.com/gke-nodepool' in labels ||
      labels['eks.amazonaws.com/compute-type'] === 'auto',
  );
}

export const nodeCache: PlatformComponent = {
  name: 'NodeLocal DNSCache',
  subject: 'dns',
  labels: [],
  otherLabels: [
    { 'k8s-app': 'node-local-dns' },
    { 'k8s-app': 'nodelocaldns' },
    { 'app.kubernetes.io/name': 'node-local-dns' },
  ],
  effect: 'no name resolves in the cluster',
  severity: 'critical',
  onEachNode: { effect: 'have no DNS' },
  whenDown: () => ({ reach: 'all' }),
};

export const externalDns: PlatformComponent = {
  name: 'ExternalDNS',
  subject: 'addOns',
  labels: [{ 'app.kubernetes.io/name': 'external-dns' }],
  effect: 'public DNS records do not follow Ingresses and Services',
  whenDown: () => ({ reach: { only: 'new or changed public names' } }),
};
