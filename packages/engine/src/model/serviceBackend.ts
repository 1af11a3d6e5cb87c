import { ClusterView, Listing } from '../core/ClusterView';
import { Evidence, evidence } from '../core/evidence';
import { createdAt, describeLabels, hasLabels } from '../core/objects';
import { listed } from '../core/prose';
import { fullName, ref } from '../core/refs';
import { earliest, latest, timeOf } from '../core/time';
import { Endpoints, EndpointSlice, Service } from './kinds/apiServer';
import { ServiceReference } from './kinds/backend';
import { DaemonSet, Deployment, Pod, StatefulSet } from './kinds/workloads';
import { controlPlaneLease, isExpired } from './leases';
import { isReady, wantedReplicas, Workload } from './ownership';
import { troubleOf } from './podTrouble';

export interface BackendFault {
  /** "Service NAME does not exist". */
  text: string;
  since?: number;
  evidence: Evidence;
}

const LAST_CHANGE = 'endpoints.kubernetes.io/last-change-trigger-time';

const hasSelector = (service: Service) =>
  Object.keys(service.spec.selector).length > 0;

export function podsBehind(
  state: ClusterView,
  service: Service,
): readonly Pod[] {
  if (!hasSelector(service)) return [];
  return state.list(Pod, {
    namespace: service.metadata.namespace,
    labels: service.spec.selector,
  }).items;
}

export function workloadsBehind(
  state: ClusterView,
  service: Service,
): Workload[] {
  const { namespace } = service.metadata;
  if (!hasSelector(service)) return [];
  return [
    ...state.list(Deployment, { namespace }).items,
    ...state.known(DaemonSet, namespace),
    ...state.known(StatefulSet, namespace),
  ].filter(each =>
    hasLabels(each.spec.template.metadata.labels, service.spec.selector),
  );
}

export const SERVICE_LABEL = 'kubernetes.io/service-name';

export function slicesOf(
  state: ClusterView,
  { namespace, name }: Omit<ServiceReference, 'port'>,
): Listing<EndpointSlice> {
  const labels = { [SERVICE_LABEL]: name };
  return state.list(EndpointSlice, { namespace, labels });
}

/** Whether any endpoint is ready, if that can be told, and when the endpoints last changed. */
export function endpointsOf(
  state: ClusterView,
  { namespace, name }: Omit<ServiceReference, 'port'>,
): { ready?: boolean; changedAt?: number } {
  const slices = slicesOf(state, { namespace, name });
  const old = state.get(Endpoints, name, namespace).object;
  const objects = slices.items.length || !old ? slices.items : [old];
  const changedAt = latest(
    objects.map(each => timeOf(each.metadata.annotations[LAST_CHANGE])),
  );
  if (!objects.length) return { ready: slices.complete ? false : undefined };
  const ready = objects.some(each =>
    each.kind === 'Endpoints'
      ? each.subsets.some(subset => subset.addresses.length)
      : each.endpoints.some(endpoint => endpoint.conditions.ready !== false),
  );
  return { ready, changedAt };
}

/** Endpoints stand still while the controller manager is down, but kubelets keep pods current. */
function isReallyReady(
  state: ClusterView,
  service: Service | undefined,
  ready: boolean | undefined,
): boolean {
  const manager = controlPlaneLease(state, 'kube-controller-manager');
  if (ready === false) return false;
  if (!service || (ready && !(manager && isExpired(manager, state.now))))
    return true;
  const pods = podsBehind(state, service);
  return !pods.length || pods.some(isReady);
}

function whyNoEndpoint(
  state: ClusterView,
  service: Service,
  pods: readonly Pod[],
): string {
  if (pods.length)
    return pods.some(isReady) ? '' : ': none of its pods is ready';
  const [workload] = workloadsBehind(state, service);
  if (workload)
    return wantedReplicas(workload)
      ? ''
      : `: ${workload.kind} ${workload.metadata.name} is scaled to zero`;
  const selector = describeLabels(service.spec.selector);
  if (!selector) return '';
  const read = state.list(Pod, {
    namespace: service.metadata.namespace,
    labels: service.spec.selector,
  });
  return read.complete ? `: no pod has the labels ${selector}` : '';
}

/** Why the API server can reach nothing through a Service, if state shows that. */
export function backendFault(
  state: ClusterView,
  reference: ServiceReference,
): BackendFault | undefined {
  const object = ref(Service, reference.name, reference.namespace);
  const fault = (problem: string, since?: number): BackendFault => {
    const text = `Service ${fullName(object)} ${problem}`;
    return { text, since, evidence: evidence(object, text) };
  };
  const found = state.get(Service, reference.name, reference.namespace);
  const service = found.object;
  if (found.state === 'missing') return fault('does not exist');
  if (service?.spec.type === 'ExternalName') return undefined;

  const port = reference.port ?? 443;
  const ports = service?.spec.ports.map(each => `${each.port}`) ?? [];
  if (ports.length && !ports.includes(`${port}`))
    return fault(`has no port ${port}, only ${listed(ports)}`);

  const { ready, changedAt } = endpointsOf(state, reference);
  if (isReallyReady(state, service, ready)) return undefined;
  if (!service)
    return changedAt === undefined
      ? undefined
      : fault('has no ready endpoint', changedAt);
  const pods = podsBehind(state, service);
  const since =
    earliest(pods.map(pod => troubleOf(state, pod)?.since)) ?? changedAt;
  return fault(
    `has no ready endpoint${whyNoEndpoint(state, service, pods)}`,
    since && latest([since, createdAt(service)]),
  );
}
