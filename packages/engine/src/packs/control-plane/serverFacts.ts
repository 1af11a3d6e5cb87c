import type { Facts } from '@cluster-health/backstage-plugin-cluster-health-common';
import { ClusterView } from '../../core/ClusterView';
import { clip } from '../../core/prose';
import { Node } from '../../model/kinds/core';
import { kubernetesVersion } from '../../model/kubernetesVersion';

/** What distributions add to the version. */
const BY_VERSION = Object.entries({
  EKS: '-eks-',
  GKE: '-gke.',
  k3s: '+k3s',
  RKE2: '+rke2',
  k0s: '+k0s',
  Tanzu: '+vmware',
  IKS: '+IKS',
  ACK: '-aliyun',
});

/** The labels that the others put on nodes. */
const BY_LABEL = Object.entries({
  AKS: 'kubernetes.azure.com/cluster',
  DOKS: 'doks.digitalocean.com/node-id',
  MicroK8s: 'microk8s.io/cluster',
  minikube: 'minikube.k8s.io/name',
});

export function serverFacts(state: ClusterView): Facts {
  const version = state.memo(kubernetesVersion);
  if (!version) return {};
  const labels = state.known(Node)[0]?.metadata.labels ?? {};
  const [distribution] = BY_VERSION.find(([, mark]) =>
    version.includes(mark),
  ) ??
    BY_LABEL.find(([, label]) => label in labels) ?? ['Kubernetes'];
  return { version: clip(version, 60), distribution };
}
