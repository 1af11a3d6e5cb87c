import { Kind } from '../../../core/Kind';
import { isRecord } from '../../../core/shape';
import {
  APIService,
  Endpoints,
  EndpointSlice,
  MutatingWebhookConfiguration,
  Service,
  ValidatingWebhookConfiguration,
} from '../../../model/kinds/apiServer';
import {
  CertificateSigningRequest,
  Event,
  Lease,
  Namespace,
  Node,
} from '../../../model/kinds/core';
import {
  DaemonSet,
  Deployment,
  Job,
  Pod,
  PodDisruptionBudget,
  StatefulSet,
} from '../../../model/kinds/workloads';

/** Fields that the API server always returns for one built-in kind, and for no other. */
const MARKS: [Kind, ...string[]][] = [
  [Event, 'involvedObject', 'regarding'],
  [Pod, 'spec.containers'],
  [Node, 'status.nodeInfo', 'status.daemonEndpoints'],
  [Namespace, 'spec.finalizers'],
  [Lease, 'spec.renewTime', 'spec.leaseDurationSeconds'],
  [CertificateSigningRequest, 'spec.request'],
  [APIService, 'spec.groupPriorityMinimum'],
  [Service, 'spec.sessionAffinity', 'spec.clusterIP'],
  [Endpoints, 'subsets'],
  [EndpointSlice, 'addressType'],
  [Deployment, 'spec.strategy'],
  [DaemonSet, 'status.desiredNumberScheduled'],
  [StatefulSet, 'spec.podManagementPolicy'],
  [Job, 'spec.backoffLimit'],
  [PodDisruptionBudget, 'status.disruptionsAllowed'],
  [MutatingWebhookConfiguration, 'webhooks.0.reinvocationPolicy'],
  [ValidatingWebhookConfiguration, 'webhooks.0.clientConfig'],
];

function has(object: unknown, path: string): boolean {
  let value = object;
  for (const key of path.split('.')) {
    if (Array.isArray(value)) value = value[Number(key)];
    else value = isRecord(value) ? value[key] : undefined;
  }
  return value !== undefined;
}

/** The kind of an object that names none: Go's typed clients drop it from a list and its items. */
export function kindByShape(object: unknown): Kind | undefined {
  return MARKS.find(([, ...paths]) =>
    paths.some(path => has(object, path)),
  )?.[0];
}
