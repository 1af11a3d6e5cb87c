import { ClusterView } from '../../core/ClusterView';
import { Pack, Platform } from '../../core/Pack';
import { listed, plural } from '../../core/prose';
import {
  controllerWorkloads,
  CONTROLLERS,
  isRunningHere,
  metalLbController,
  metalLbSpeaker,
} from './components';
import {
  gatewayClassUnaccepted,
  gatewayUnready,
  routeUnserved,
} from './gatewayChecks';
import { servesSharedGateway } from './gatewayParts';
import { ingressClassMissing } from './ingressClassMissing';
import { ingressConfigRejected } from './ingressConfigRejected';
import { ingressNoBackend } from './ingressNoBackend';
import {
  ADVERTISEMENTS,
  Gateway,
  GatewayClass,
  HTTPRoute,
  Ingress,
  IngressClass,
  IPAddressPool,
} from './kinds';
import { loadBalancerPending } from './loadBalancerPending';
import { loadBalancersRefused } from './loadBalancersRefused';
import { poolNotAdvertised } from './poolNotAdvertised';
import { printed } from './printed';
import { usersOf } from './usersOf';

const NAME = 'app.kubernetes.io/name';

/** A chart labels its class as it does its pods, which finds its Jobs too, and controllers that have no entry here. */
function platform(state: ClusterView): Platform {
  const names = new Set(
    state.known(IngressClass).flatMap(each => each.metadata.labels[NAME] ?? []),
  );
  return {
    hasWorkload: ({ namespace }, { metadata: { labels } }) =>
      names.has(labels[NAME] ?? '') ||
      servesSharedGateway(state, { namespace, labels }),
  };
}

export const ingress: Pack = {
  id: 'ingress',
  title: 'Ingress',
  kinds: [
    IngressClass,
    Ingress,
    GatewayClass,
    Gateway,
    HTTPRoute,
    IPAddressPool,
    ...ADVERTISEMENTS,
  ],
  checks: [
    ingressClassMissing,
    ingressConfigRejected,
    ingressNoBackend,
    poolNotAdvertised,
    loadBalancerPending,
    loadBalancersRefused,
    gatewayClassUnaccepted,
    gatewayUnready,
    routeUnserved,
  ],
  components: [...CONTROLLERS, metalLbController, metalLbSpeaker],
  needs: (state, { kind, name }) =>
    kind === IngressClass.kind
      ? controllerWorkloads(
          state,
          state.peek(IngressClass, name).object?.spec.controller,
        )
      : [],
  platform,
  usersOf,
  printed,
  cardLine: {
    subject: 'ingress',
    text(state) {
      const { length } = state.known(IngressClass);
      if (length) return plural(length, 'class', 'classes');
      return (
        listed(
          CONTROLLERS.filter(
            each => each.subject === 'ingress' && isRunningHere(state, each),
          ).map(each => each.name),
          2,
        ) || undefined
      );
    },
  },
};
