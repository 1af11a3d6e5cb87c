import {
  agents,
  everywhere,
  labelledApp,
  podOf,
} from '../../../__testUtils__/labelledApp';
import {
  condition,
  is,
  object,
  OLD,
  service,
  warning,
} from '../../../__testUtils__/objects';
import { Scenario } from '../../../__testUtils__/scenarios';

const NGINX = 'edge/nginx';
const LABELS = {
  'app.kubernetes.io/name': 'ingress-nginx',
  'app.kubernetes.io/component': 'controller',
};
const TEAMS = ['mail', 'news', 'shop'];
const SERVED = { ingress: [{ ip: '192.0.2.20' }] };

const nginx = statuses => labelledApp(NGINX, LABELS, statuses);
const ingressClass = (name = 'nginx', controller = 'k8s.io/ingress-nginx') =>
  object('networking.k8s.io/v1', 'IngressClass', name, {
    spec: { controller },
  });
const ingress = (team, ingressClassName = 'nginx', loadBalancer = {}) =>
  object('networking.k8s.io/v1', 'Ingress', `${team}/web`, {
    age: 90,
    spec: { ingressClassName },
    status: { loadBalancer },
  });
function balancer(
  id,
  { labels = {}, age = 40, loadBalancer = {}, selector = undefined } = {},
) {
  const [main, slice] = service(id, !selector);
  return [
    object('v1', 'Service', id, {
      age,
      metadata: { labels },
      spec: {
        ...main.spec,
        type: 'LoadBalancer',
        ...(selector && { selector }),
      },
      status: { loadBalancer },
    }),
    slice,
  ];
}

const metalLb = statuses =>
  labelledApp(
    'metallb/controller',
    { app: 'metallb', component: 'controller' },
    statuses,
  );
const pool = availableIPv4 =>
  object('metallb.io/v1beta1', 'IPAddressPool', 'metallb/main', {
    status: { assignedIPv4: 4, availableIPv4 },
  });
const speakers = agents(
  'metallb/speaker',
  { app: 'metallb', component: 'speaker' },
  everywhere(is.ready()),
);
const advertisements = ipAddressPools =>
  ['L2Advertisement', 'BGPAdvertisement'].map(kind =>
    object('metallb.io/v1beta1', kind, 'metallb/main', {
      spec: { ipAddressPools },
    }),
  );
const reloadFailure = warning(
  'Pod',
  podOf(NGINX),
  'RELOAD',
  'Error reloading NGINX:\n[emerg] unexpected "}"',
  { to: 3 },
);
const aws = [
  labelledApp(
    'kube-system/balancer',
    { 'app.kubernetes.io/name': 'aws-load-balancer-controller' },
    [is.ready()],
  ),
  ingressClass('alb', 'ingress.k8s.aws/alb'),
];
const refused = (team, message) => [
  ingress(team, 'alb'),
  warning('Ingress', `${team}/web`, 'FailedDeployModel', message, {
    apiVersion: 'networking.k8s.io/v1',
  }),
];

const API = 'gateway.networking.k8s.io/v1';
const accepted = condition('Accepted', 'True', OLD);
const waiting = {
  type: 'Accepted',
  status: 'Unknown',
  reason: 'Pending',
  lastTransitionTime: '1970-01-01T00:00:00Z',
};
const gatewayClass = (state = accepted) =>
  object(API, 'GatewayClass', 'main', {
    spec: { controllerName: 'gateway.envoyproxy.io/gatewayclass-controller' },
    status: { conditions: [state] },
  });
const gateway = (conditions, { from = 'All', age = OLD, listener = [] } = {}) =>
  object(API, 'Gateway', 'gateways/public', {
    age,
    spec: {
      gatewayClassName: 'main',
      listeners: [
        {
          name: 'https',
          tls: { certificateRefs: [{ name: 'tls' }] },
          allowedRoutes: { namespaces: { from } },
        },
      ],
    },
    status: {
      conditions,
      listeners: [{ name: 'https', conditions: listener }],
    },
  });
const route = (team, conditions = [accepted], name = 'public') =>
  object(API, 'HTTPRoute', `${team}/web`, {
    spec: { parentRefs: [{ name, namespace: 'gateways' }] },
    status: { parents: [{ conditions }] },
  });
const noAddress = [
  accepted,
  condition('Programmed', 'False', 40, 'AddressNotAssigned'),
];

export const scenarios: Scenario[] = [
  {
    name: 'a controller that is down takes its Ingresses with it',
    objects: [
      nginx([is.crashing(40)]),
      ingressClass(),
      ingress('shop', 'nginx', SERVED),
    ],
    incidents: [`critical pod-crashing Pod ${podOf(NGINX)}`],
    says: ['no request from outside gets through'],
  },
  {
    name: 'a controller that is scaled to zero under its Ingresses',
    objects: [nginx([]), ingressClass(), ingress('shop', 'nginx', SERVED)],
    incidents: [`critical workload-down Deployment ${NGINX}`],
  },
  {
    name: 'a retired controller that no Ingress uses',
    objects: [nginx([]), ingressClass(), ingress('shop', 'other', SERVED)],
  },
  {
    name: 'Ingresses of a controller that publishes no address',
    objects: [
      nginx([is.ready()]),
      ingressClass(),
      TEAMS.map(team => ingress(team)),
    ],
  },
  {
    name: 'one team misspells the class',
    objects: [ingressClass(), ingress('shop', 'ngnix')],
    incidents: ['info ingress-class-missing Ingress shop/web'],
  },
  {
    name: 'a class that was removed, while its addresses remain',
    objects: [
      nginx([is.ready()]),
      ingressClass('other', 'example.com/other'),
      TEAMS.map(team => ingress(team, 'nginx', SERVED)),
    ],
    incidents: ['warning ingress-class-missing IngressClass nginx'],
  },
  {
    name: 'the controller’s Service selects old labels',
    objects: [
      nginx([is.ready()]),
      balancer(NGINX, {
        labels: LABELS,
        loadBalancer: SERVED,
        selector: { app: 'old' },
      }),
    ],
    incidents: [`critical ingress-no-backend Service ${NGINX}`],
  },
  {
    name: 'the cloud refuses the controller’s load balancer',
    objects: [
      nginx([is.ready()]),
      balancer(NGINX, { labels: LABELS }),
      warning(
        'Service',
        NGINX,
        'SyncLoadBalancerFailed',
        'TooManyLoadBalancers',
      ),
    ],
    incidents: [`warning load-balancer-pending Service ${NGINX}`],
    says: ['TooManyLoadBalancers'],
  },
  {
    name: 'a load balancer that is being made',
    objects: [nginx([is.ready()]), balancer(NGINX, { labels: LABELS, age: 3 })],
  },
  {
    name: 'a controller that has long been reached by its node ports',
    objects: [
      nginx([is.ready()]),
      balancer(NGINX, { labels: LABELS, age: OLD }),
    ],
    incidents: [`info load-balancer-pending Service ${NGINX}`],
  },
  {
    name: 'a full pool leaves a Gateway without an address, after the Event has expired',
    objects: [
      metalLb([is.ready()]),
      pool(0),
      gatewayClass(),
      gateway(noAddress),
      route('shop'),
      balancer('gateways/proxy', {
        labels: { 'gateway.networking.k8s.io/gateway-name': 'public' },
      }),
    ],
    incidents: ['warning load-balancers-refused IPAddressPool metallb/main'],
    says: ['Gateway gateways/public'],
  },
  {
    name: 'a full pool for which nobody waits',
    objects: [
      metalLb([is.ready()]),
      pool(0),
      balancer('shop/web', { loadBalancer: SERVED }),
    ],
  },
  {
    name: 'Services wait for MetalLB’s controller',
    objects: [metalLb([is.crashing(50)]), pool(3), balancer('shop/web')],
    incidents: [`warning pod-crashing Pod ${podOf('metallb/controller')}`],
  },
  {
    name: 'the cloud denies the controller a right',
    objects: [
      aws,
      refused('shop', 'AccessDenied: elasticloadbalancing:AddTags'),
    ],
    incidents: [
      'warning load-balancers-refused Deployment kube-system/balancer',
    ],
  },
  {
    name: 'one team names a certificate that does not exist',
    objects: [aws, refused('shop', 'CertificateNotFound')],
    incidents: ['info load-balancer-pending Ingress shop/web'],
  },
  {
    name: 'a shared listener has no certificate',
    objects: [
      gatewayClass(),
      route('shop'),
      gateway([accepted], {
        listener: [
          condition('ResolvedRefs', 'False', 40, 'InvalidCertificateRef'),
        ],
      }),
    ],
    incidents: ['warning gateway-unready Gateway gateways/public'],
    says: ['for its listener https'],
  },
  {
    name: 'a Gateway that only its own namespace may use',
    objects: [gatewayClass(), gateway(noAddress, { from: 'Same' })],
    incidents: ['info gateway-unready Gateway gateways/public'],
  },
  {
    name: 'no controller takes up a class',
    objects: [
      gatewayClass(waiting),
      gateway([waiting], { age: 50 }),
      route('shop', []),
    ],
    incidents: ['warning gateway-class-unaccepted GatewayClass main'],
  },
  {
    name: 'a Gateway that was just made',
    objects: [gatewayClass(), gateway([waiting], { age: 1 })],
  },
  { name: 'a class that no Gateway uses', objects: [gatewayClass(waiting)] },
  {
    name: 'routes that lack their backends are their teams’ trouble',
    objects: [
      gatewayClass(),
      gateway([accepted]),
      TEAMS.map(team =>
        route(team, [
          accepted,
          condition(
            'ResolvedRefs',
            'False',
            40,
            'BackendNotFound',
            'no such backend',
          ),
        ]),
      ),
    ],
    incidents: TEAMS.map(team => `info route-unserved HTTPRoute ${team}/web`),
  },
  {
    name: 'a Gateway that was deleted under its routes',
    objects: [
      gatewayClass(),
      gateway([accepted]),
      TEAMS.map(team => route(team, [accepted], 'old')),
    ],
    incidents: ['warning route-unserved Gateway gateways/old'],
  },
  {
    name: 'one bad Ingress keeps the proxy from reloading',
    objects: [nginx([is.ready()]), reloadFailure],
    incidents: [`warning ingress-config-rejected Deployment ${NGINX}`],
    says: ['[emerg] unexpected'],
  },
  {
    name: 'a reload has worked since',
    objects: [
      nginx([is.ready()]),
      reloadFailure,
      {
        ...warning('Pod', podOf(NGINX), 'RELOAD', 'reloaded', { to: 0 }),
        type: 'Normal',
        metadata: { namespace: 'edge', name: 'worked' },
      },
    ],
  },
  {
    name: 'the cloud refuses changes to load balancers that exist',
    objects: [
      aws,
      refused('shop', 'AccessDenied: SetRulePriorities'),
      ingress('shop', 'alb', SERVED),
    ],
    incidents: [
      'warning load-balancers-refused Deployment kube-system/balancer',
    ],
  },
  {
    name: 'a pool in use that nothing advertises',
    objects: [speakers, pool(3), advertisements(['other'])],
    incidents: ['warning pool-not-advertised IPAddressPool metallb/main'],
  },
  {
    name: 'advertisements that name no pool cover all',
    objects: [speakers, pool(3), advertisements([])],
  },
  {
    name: 'the proxies of a shared Gateway crash while it reads Programmed',
    objects: [
      gatewayClass(),
      gateway([accepted]),
      route('shop'),
      labelledApp(
        'gateways/proxy',
        { 'gateway.networking.k8s.io/gateway-name': 'public' },
        [is.crashing(40)],
      ),
    ],
    incidents: [`warning pod-crashing Pod ${podOf('gateways/proxy')}`],
  },
  {
    name: 'a listener waits for the certificate that is not issued',
    objects: [
      gatewayClass(),
      route('shop'),
      gateway([accepted], {
        listener: [
          condition('ResolvedRefs', 'False', 40, 'InvalidCertificateRef'),
        ],
      }),
      object('cert-manager.io/v1', 'Certificate', 'gateways/public', {
        spec: { secretName: 'tls' },
        status: {
          conditions: [condition('Ready', 'False', 45, 'DoesNotExist')],
        },
      }),
    ],
    incidents: ['warning certificate-stuck Certificate gateways/public'],
  },
  {
    name: 'a Gateway has no address for want of a valid listener',
    objects: [
      gatewayClass(),
      route('shop'),
      gateway(noAddress, {
        listener: [
          condition('ResolvedRefs', 'False', 40, 'InvalidCertificateRef'),
        ],
      }),
      object('cert-manager.io/v1', 'Certificate', 'gateways/public', {
        spec: { secretName: 'tls' },
        status: {
          conditions: [condition('Ready', 'False', 45, 'DoesNotExist')],
        },
      }),
    ],
    incidents: ['warning certificate-stuck Certificate gateways/public'],
  },
];
