import { ClusterView } from '../../core/ClusterView';
import { PlatformComponent } from '../../core/PlatformComponent';
import { ObjectRef, refOf, refsOf } from '../../core/refs';
import { TextMap } from '../../core/shape';
import { workloadsOf } from '../../model/components';
import { Service } from '../../model/kinds/apiServer';
import { readyReplicas, wantedReplicas } from '../../model/ownership';
import { Gateway, GatewayClass, IngressClass } from './kinds';
import { ingressesOf } from './usersOf';

export interface Controller extends PlatformComponent {
  /** What its classes give as their controller. */
  controls: RegExp;
  /** Requests pass through its pods, where others only configure a proxy or a cloud. */
  isProxy?: boolean;
  /** It serves an Ingress only by way of an IngressClass. */
  needsClass?: boolean;
}

const named = (name: string, more?: TextMap): TextMap => ({
  'app.kubernetes.io/name': name,
  ...more,
});

export function classesOf(
  state: ClusterView,
  { controls }: Controller,
): IngressClass[] {
  return state
    .known(IngressClass)
    .filter(each => controls.test(each.spec.controller ?? ''));
}

export function pendingServices(state: ClusterView): Service[] {
  return state.known(Service).filter(each => Service.unwell?.(each, state.now));
}

/** Its Ingresses are listed only while it is installed and down. */
function usersOf(state: ClusterView, self: Controller): ObjectRef[] {
  if (!workloadsOf(state, self).length) return [];
  const gateways = state
    .known(Gateway)
    .filter(({ spec }) =>
      self.controls.test(
        state.get(GatewayClass, spec.gatewayClassName ?? '').object?.spec
          .controllerName ?? '',
      ),
    );
  return refsOf(
    classesOf(state, self).flatMap(each => ingressesOf(state, each).items),
    gateways,
  );
}

function controller(
  name: string,
  controls: RegExp,
  labels: TextMap[],
  rest: Partial<Controller> = {},
): Controller {
  const self: Controller = {
    name,
    controls,
    labels,
    subject: 'ingress',
    effect: rest.isProxy
      ? 'no request from outside gets through it'
      : 'changes to routes and endpoints do not take effect',
    neededBy: state => usersOf(state, self),
    whenDown(state) {
      const classes = classesOf(state, self);
      return {
        severity:
          self.isProxy && usersOf(state, self).length ? 'critical' : 'warning',
        reach: classes.length
          ? classes.map(each => ({ usersOf: refOf(each) }))
          : { only: `whatever is exposed through ${name}` },
      };
    },
    ...rest,
  };
  return self;
}

const proxy = { isProxy: true };

export const awsController = controller(
  'AWS Load Balancer Controller',
  /^(ingress|gateway)\.k8s\.aws\//,
  [named('aws-load-balancer-controller')],
  {
    needsClass: true,
    effect: 'load balancers are not made, and do not follow their pods',
  },
);

export const CONTROLLERS: Controller[] = [
  controller(
    'ingress-nginx',
    /ingress-nginx/,
    ['ingress-nginx', 'rke2-ingress-nginx'].map(each =>
      named(each, { 'app.kubernetes.io/component': 'controller' }),
    ),
    {
      ...proxy,
      needsClass: true,
      otherLabels: [
        { app: 'ingress-nginx' },
        { name: 'nginx-ingress-microk8s' },
      ],
    },
  ),
  controller(
    'NGINX Ingress Controller',
    /^nginx\.org\//,
    [named('nginx-ingress'), { app: 'nginx-ingress' }],
    { ...proxy, needsClass: true },
  ),
  controller(
    'Traefik',
    /^traefik\.io\//,
    [named('traefik'), named('rke2-traefik'), { app: 'traefik' }],
    proxy,
  ),
  controller(
    'HAProxy Ingress',
    /haproxy/,
    [named('kubernetes-ingress'), named('haproxy-ingress')],
    proxy,
  ),
  controller(
    "Contour's Envoy",
    /^projectcontour\.io\//,
    [named('contour', { 'app.kubernetes.io/component': 'envoy' })],
    proxy,
  ),
  controller('Contour', /^projectcontour\.io\//, [
    named('contour', { 'app.kubernetes.io/component': 'contour' }),
    { app: 'contour' },
  ]),
  controller(
    "Istio's ingress gateway",
    /^istio\.io\/ingress-controller$/,
    [{ app: 'istio-ingressgateway' }, { app: 'istio-ingress' }],
    { ...proxy, otherLabels: [{ istio: 'ingressgateway' }] },
  ),
  controller('istiod', /^istio\.io\/gateway-controller$/, [{ app: 'istiod' }], {
    subject: 'addOns',
  }),
  controller(
    'Kong',
    /konghq\.com\//,
    [named('kong', { 'app.kubernetes.io/component': 'app' })],
    proxy,
  ),
  controller(
    'Envoy Gateway',
    /^gateway\.envoyproxy\.io\//,
    [named('gateway-helm')],
    { otherLabels: [{ 'control-plane': 'envoy-gateway' }] },
  ),
  controller('NGINX Gateway Fabric', /^gateway\.nginx\.org\//, [
    named('nginx-gateway-fabric'),
    named('nginx-gateway'),
  ]),
  controller("OpenShift's router", /^openshift\.io\/ingress-to-route$/, [], {
    ...proxy,
    otherLabels: [
      {
        'ingresscontroller.operator.openshift.io/deployment-ingresscontroller':
          'default',
      },
    ],
    neededBy: undefined,
    whenDown: () => ({
      severity: 'critical',
      reach: { only: 'workloads behind a Route or an Ingress' },
    }),
  }),
  awsController,
];

const metalLb = (component: string) => [
  named('metallb', { 'app.kubernetes.io/component': component }),
  { app: 'metallb', component },
];
const OF_LOAD_BALANCERS = {
  only: 'whatever is exposed through a load balancer',
};

export const metalLbController: PlatformComponent = {
  name: "MetalLB's controller",
  subject: 'ingress',
  labels: metalLb('controller'),
  effect: 'no Service gets an address',
  neededBy: state => refsOf(state.memo(pendingServices)),
  whenDown: () => ({ reach: OF_LOAD_BALANCERS }),
};

export const metalLbSpeaker: PlatformComponent = {
  name: "MetalLB's speaker",
  subject: 'ingress',
  labels: metalLb('speaker'),
  effect: "no load balancer's address is announced",
  severity: 'critical',
  neededBy: state =>
    refsOf(workloadsOf(state, metalLbController).filter(readyReplicas)),
  whenDown: () => ({ reach: OF_LOAD_BALANCERS, explains: [] }),
};

/** The workloads that serve the classes of a controller. */
export function controllerWorkloads(
  state: ClusterView,
  controllerName = '',
): ObjectRef[] {
  return refsOf(
    workloadsOf(
      state,
      ...CONTROLLERS.filter(each => each.controls.test(controllerName)),
    ),
  );
}

export function isRunningHere(
  state: ClusterView,
  component: PlatformComponent,
): boolean {
  return workloadsOf(state, component).some(wantedReplicas);
}
