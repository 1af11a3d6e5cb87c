import { ClusterView } from '../../core/ClusterView';
import { KubeObject } from '../../core/Kind';
import { ObjectRef, ref, refKey, refOf } from '../../core/refs';
import { TextMap } from '../../core/shape';
import { Service } from '../../model/kinds/apiServer';
import { Pod } from '../../model/kinds/workloads';
import { WORKLOAD_KINDS } from '../../model/ownership';
import { isHomeOfPlatform } from '../../model/platform';
import { Gateway } from './kinds';
import { routesOf } from './usersOf';

/** The standard label, and those that implementations had before it. */
const NAME_LABELS = [
  'gateway.networking.k8s.io/gateway-name',
  'gateway.envoyproxy.io/owning-gateway-name',
  'istio.io/gateway-name',
  'io.cilium.gateway/owning-gateway',
];

interface Labelled {
  namespace?: string;
  labels: TextMap;
}

/** The Gateway for which a Service, a workload or a pod was made. */
export function gatewayOf({
  labels,
  namespace,
}: Labelled): ObjectRef | undefined {
  const name = NAME_LABELS.map(label => labels[label]).find(Boolean);
  return name
    ? ref(
        Gateway,
        name,
        labels['gateway.envoyproxy.io/owning-gateway-namespace'] ?? namespace,
      )
    : undefined;
}

function partsByGateway(
  state: ClusterView,
): Map<string | undefined, KubeObject[]> {
  const objects = [Service, ...WORKLOAD_KINDS, Pod].flatMap(kind =>
    state.known<KubeObject>(kind),
  );
  return Map.groupBy(objects, each => {
    const gateway = gatewayOf(each.metadata);
    return gateway && refKey(gateway);
  });
}

/** What was made for a Gateway, as far as it is at hand. */
export function partsOf(state: ClusterView, gateway: Gateway): ObjectRef[] {
  return (state.memo(partsByGateway).get(refKey(refOf(gateway))) ?? []).map(
    refOf,
  );
}

/** Whether others than its owner count on a Gateway. */
export function isShared(state: ClusterView, gateway: Gateway): boolean {
  const { namespace } = gateway.metadata;
  if (isHomeOfPlatform(state, namespace)) return true;
  if (
    gateway.spec.listeners.every(
      each => (each.allowedRoutes.namespaces.from ?? 'Same') === 'Same',
    )
  )
    return false;
  const { items } = routesOf(state, refOf(gateway));
  return (
    !items.length || items.some(each => each.metadata.namespace !== namespace)
  );
}

/** A Gateway may go on reading Programmed while its proxies crash. */
export function servesSharedGateway(
  state: ClusterView,
  pod: Labelled,
): boolean {
  const owner = gatewayOf(pod);
  const gateway =
    owner && state.get(Gateway, owner.name, owner.namespace).object;
  return gateway !== undefined && isShared(state, gateway);
}
