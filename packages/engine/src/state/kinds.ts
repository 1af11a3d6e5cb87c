import type { Subject } from '@cluster-health/backstage-plugin-cluster-health-common';
import * as apiServer from './shapes/apiServer';
import * as core from './shapes/core';
import * as olm from './shapes/olm';
import * as openshift from './shapes/openshift';
import { Shape } from './shapes/shape';
import * as workloads from './shapes/workloads';

/**
 * `watched` kinds signal trouble and are read whole. `supporting` kinds are
 * read where a check points. `fileOnly` kinds are never asked of a cluster.
 */
type Use = 'watched' | 'supporting' | 'fileOnly';

interface KindInfo<T> {
  /** Empty for the core group. */
  group: string;
  version: string;
  plural: string;
  namespaced: boolean;
  use: Use;
  /** Added by `registerKind`. */
  custom?: boolean;
  shape: Shape<T>;
}

function kind<T>(
  use: Use,
  scope: 'namespaced' | 'cluster',
  path: string,
  shape: Shape<T>,
): KindInfo<T> {
  const [plural, version, group = ''] = path.split('/').reverse();
  return {
    group,
    version,
    plural,
    namespaced: scope === 'namespaced',
    use,
    shape,
  };
}

/** Every kind that the engine reads. */
// prettier-ignore
export const KINDS = {
  ClusterServiceVersion: kind('watched', 'namespaced', 'operators.coreos.com/v1alpha1/clusterserviceversions', olm.clusterServiceVersion),
  Subscription: kind('watched', 'namespaced', 'operators.coreos.com/v1alpha1/subscriptions', olm.subscription),
  InstallPlan: kind('watched', 'namespaced', 'operators.coreos.com/v1alpha1/installplans', olm.installPlan),
  CatalogSource: kind('watched', 'namespaced', 'operators.coreos.com/v1alpha1/catalogsources', olm.catalogSource),
  OperatorGroup: kind('watched', 'namespaced', 'operators.coreos.com/v1/operatorgroups', olm.operatorGroup),
  ClusterExtension: kind('watched', 'cluster', 'olm.operatorframework.io/v1/clusterextensions', olm.clusterExtension),
  ClusterCatalog: kind('watched', 'cluster', 'olm.operatorframework.io/v1/clustercatalogs', olm.clusterCatalog),
  ClusterOperator: kind('watched', 'cluster', 'config.openshift.io/v1/clusteroperators', openshift.clusterOperator),
  ClusterVersion: kind('watched', 'cluster', 'config.openshift.io/v1/clusterversions', openshift.clusterVersion),
  MachineConfigPool: kind('watched', 'cluster', 'machineconfiguration.openshift.io/v1/machineconfigpools', openshift.machineConfigPool),
  CertificateSigningRequest: kind('watched', 'cluster', 'certificates.k8s.io/v1/certificatesigningrequests', core.certificateSigningRequest),
  Lease: kind('watched', 'namespaced', 'coordination.k8s.io/v1/leases', core.lease),
  Event: kind('watched', 'namespaced', 'v1/events', core.event),
  Node: kind('watched', 'cluster', 'v1/nodes', core.node),
  Namespace: kind('watched', 'cluster', 'v1/namespaces', core.namespace),
  ValidatingWebhookConfiguration: kind('watched', 'cluster', 'admissionregistration.k8s.io/v1/validatingwebhookconfigurations', apiServer.webhookConfiguration),
  MutatingWebhookConfiguration: kind('watched', 'cluster', 'admissionregistration.k8s.io/v1/mutatingwebhookconfigurations', apiServer.webhookConfiguration),
  APIService: kind('watched', 'cluster', 'apiregistration.k8s.io/v1/apiservices', apiServer.apiService),

  EndpointSlice: kind('supporting', 'namespaced', 'discovery.k8s.io/v1/endpointslices', apiServer.endpointSlice),
  Service: kind('supporting', 'namespaced', 'v1/services', apiServer.service),
  NetworkPolicy: kind('supporting', 'namespaced', 'networking.k8s.io/v1/networkpolicies', apiServer.networkPolicy),
  CustomResourceDefinition: kind('supporting', 'cluster', 'apiextensions.k8s.io/v1/customresourcedefinitions', apiServer.customResourceDefinition),
  Pod: kind('supporting', 'namespaced', 'v1/pods', workloads.pod),
  Deployment: kind('supporting', 'namespaced', 'apps/v1/deployments', workloads.workload),
  DaemonSet: kind('supporting', 'namespaced', 'apps/v1/daemonsets', workloads.workload),
  StatefulSet: kind('supporting', 'namespaced', 'apps/v1/statefulsets', workloads.workload),
  Job: kind('supporting', 'namespaced', 'batch/v1/jobs', workloads.workload),
  PodDisruptionBudget: kind('supporting', 'namespaced', 'policy/v1/poddisruptionbudgets', workloads.podDisruptionBudget),
  Role: kind('supporting', 'namespaced', 'rbac.authorization.k8s.io/v1/roles', core.role),
  RoleBinding: kind('supporting', 'namespaced', 'rbac.authorization.k8s.io/v1/rolebindings', core.roleBinding),
  ClusterRole: kind('supporting', 'cluster', 'rbac.authorization.k8s.io/v1/clusterroles', core.role),
  ClusterRoleBinding: kind('supporting', 'cluster', 'rbac.authorization.k8s.io/v1/clusterrolebindings', core.roleBinding),

  Endpoints: kind('fileOnly', 'namespaced', 'v1/endpoints', apiServer.endpoints),
};

export type Kind = keyof typeof KINDS;

/** A trimmed object. */
export type ObjectOf<K extends Kind> = K extends Kind
  ? ReturnType<(typeof KINDS)[K]['shape']> & {
      readonly kind: K;
      /** What containers wrote, if it was taken out of the messages. It is log text. */
      readonly output?: Readonly<Record<string, string>>;
    }
  : never;

export const KIND_NAMES = Object.keys(KINDS) as Kind[];

export const WATCHED_KINDS = KIND_NAMES.filter(
  name => KINDS[name].use === 'watched',
);

/** The kinds in which each subject's faults are found, its main one first. Other kinds only sharpen a cause. */
// prettier-ignore
export const KINDS_OF_SUBJECT: Record<Subject, readonly Kind[]> = {
  operators: ['ClusterServiceVersion', 'Subscription', 'InstallPlan', 'CatalogSource', 'OperatorGroup', 'ClusterExtension', 'ClusterCatalog', 'ClusterOperator', 'ClusterVersion'],
  certificates: ['CertificateSigningRequest'],
  leases: ['Lease'],
  events: ['Event'],
  apiServer: ['ValidatingWebhookConfiguration', 'MutatingWebhookConfiguration', 'APIService', 'Namespace', 'Service', 'EndpointSlice'],
  nodes: ['Node', 'MachineConfigPool'],
  workloads: ['Pod', 'Deployment', 'DaemonSet', 'StatefulSet'],
};

/** While one of these is forbidden or has failed, a cluster's status is `unknown` at best. */
export const ESSENTIAL_KINDS: readonly Kind[] =
  Object.values(KINDS_OF_SUBJECT).flat();

export function groupOf(apiVersion: string): string {
  return apiVersion.includes('/') ? apiVersion.split('/')[0] : '';
}

/** The engine's kind for an object, if it reads that. Kind names collide across groups. */
export function kindOf(name: string, apiVersion?: string): Kind | undefined {
  if (!Object.hasOwn(KINDS, name)) return undefined;
  const known = name as Kind;
  if (apiVersion === undefined) return known;
  const group = groupOf(apiVersion);
  return group === KINDS[known].group ||
    (known === 'Event' && group === 'events.k8s.io')
    ? known
    : undefined;
}
