import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { evidence } from '../../core/evidence';
import { Finding } from '../../core/Finding';
import { byCreation, createdAt, selects } from '../../core/objects';
import { describeRef, fullName, refOf } from '../../core/refs';
import { NetworkPolicy, Service } from '../../model/kinds/apiServer';
import { ServiceReference } from '../../model/kinds/backend';
import { isReady } from '../../model/ownership';
import { podsBehind, slicesOf } from '../../model/serviceBackend';
import { backendValues, unavailableApis } from './backendServices';
import { timesOut } from './callFailures';
import { failingWebhooks } from './failingWebhooks';

/** The API server is no pod, so only a rule for any source, or for addresses, can let it in. */
function admits(
  { spec }: NetworkPolicy,
  targets: readonly (string | number | undefined)[],
): boolean {
  return spec.ingress.some(
    ({ from, ports }) =>
      (!from.length || from.some(peer => peer.ipBlock)) &&
      (!ports.length ||
        ports.some(({ port, endPort }) =>
          targets.some(
            target =>
              port === undefined ||
              port === target ||
              (endPort !== undefined &&
                Number(port) <= Number(target) &&
                Number(target) <= endPort),
          ),
        )),
  );
}

function blockingPolicy(
  state: ClusterView,
  reference: ServiceReference,
): Finding | [] {
  const { namespace, name } = reference;
  const service = state.get(Service, name, namespace).object;
  const pod =
    service &&
    podsBehind(state, service).find(
      each => isReady(each) && !each.spec.hostNetwork,
    );
  const port = service?.spec.ports.find(
    each => each.port === (reference.port ?? 443),
  );
  if (!service || !pod || !port) return [];
  // A policy matches the pod's port, by number or by name, and not the Service's.
  const resolved = slicesOf(state, reference)
    .items.flatMap(slice => slice.ports)
    .find(each => (each.name ?? '') === (port.name ?? ''))?.port;
  const target = port.targetPort ?? port.port;
  const policies = state
    .list(NetworkPolicy, { namespace })
    .items.filter(
      ({ spec }) =>
        (!spec.policyTypes.length || spec.policyTypes.includes('Ingress')) &&
        selects(spec.podSelector, pod.metadata.labels),
    );
  if (
    !policies.length ||
    policies.some(policy => admits(policy, [target, resolved]))
  )
    return [];

  // The policy that tries to open a port is the one to correct; else the newest.
  const [policy] = policies.toSorted(
    (a, b) => b.spec.ingress.length - a.spec.ingress.length || byCreation(b, a),
  );
  const object = refOf(policy);
  const rule = `No ingress rule admits the API server to port ${resolved ?? target} of the pods behind Service ${fullName(reference)}`;
  return {
    object,
    severity: 'warning',
    title: `${describeRef(object)} shuts the API server out`,
    explanation: `${describeRef(object)} isolates the pods behind Service ${fullName(reference)}, and no policy lets the API server in on their port ${resolved ?? target}. The pods are ready, but its calls time out.`,
    evidence: [evidence(object, rule, createdAt(policy))],
    explains: [refOf(service)],
    role: 'contributing',
    values: backendValues(reference),
  };
}

export const networkPolicyBlocks: Check = {
  id: 'networkpolicy-blocks-apiserver',
  subject: 'apiServer',
  finds:
    "Cause only. Calls time out, and no policy on the backend's pods admits the API server.",
  graceSeconds: 0,
  run: state =>
    [
      ...state
        .memo(failingWebhooks)
        .map(each => timesOut(each.failure.message) && each.service),
      ...state
        .memo(unavailableApis)
        .map(each => timesOut(each.condition.message) && each.api.spec.service),
    ].flatMap(service => (service ? blockingPolicy(state, service) : [])),
};
