/** Fields that the API server always returns for one of Kubernetes' own kinds, and for no other. */
const OWN_FIELDS = Object.entries({
  Event: ['involvedObject', 'regarding'],
  Pod: ['spec.containers'],
  Node: ['status.nodeInfo', 'status.daemonEndpoints'],
  Namespace: ['spec.finalizers'],
  Lease: ['spec.renewTime', 'spec.leaseDurationSeconds'],
  CertificateSigningRequest: ['spec.request'],
  APIService: ['spec.groupPriorityMinimum'],
  Service: ['spec.sessionAffinity', 'spec.clusterIP'],
  Endpoints: ['subsets'],
  EndpointSlice: ['addressType'],
  Deployment: ['spec.strategy'],
  DaemonSet: ['status.desiredNumberScheduled'],
  StatefulSet: ['spec.podManagementPolicy'],
  Job: ['spec.backoffLimit'],
  PodDisruptionBudget: ['status.disruptionsAllowed'],
  MutatingWebhookConfiguration: ['webhooks.0.reinvocationPolicy'],
  ValidatingWebhookConfiguration: ['webhooks.0.clientConfig'],
});

function has(object: unknown, path: string): boolean {
  const value = path.split('.').reduce((at, key) => Object(at)[key], object);
  return value !== undefined;
}

/** The kind of an object that names none: Go's typed clients drop it from a list and its items. */
export function kindByShape(object: unknown): string | undefined {
  return OWN_FIELDS.find(([, paths]) =>
    paths.some(path => has(object, path)),
  )?.[0];
}
