import { ClusterView } from '../../core/ClusterView';
import { PlatformComponent } from '../../core/PlatformComponent';
import { ObjectRef, refOf, refsOf } from '../../core/refs';
import { TextMap } from '../../core/shape';
import { workloadsOf } from '../../model/components';
import { readyReplicas, wantedReplicas } from '../../model/ownership';
import { failingAgents } from '../../model/podNetwork';
import { POD_NETWORK } from '../../model/stuckSandboxes';

export interface Plugin extends PlatformComponent {
  /** How a sandbox's error names it. */
  named: RegExp;
}

const ofEveryNode = {
  subject: 'network',
  severity: 'critical',
  labels: [],
  whenDown: () => ({ reach: 'all' }),
} as const satisfies Partial<PlatformComponent>;

function plugin(
  name: string,
  named: RegExp,
  ...otherLabels: TextMap[]
): Plugin {
  return {
    ...ofEveryNode,
    name,
    named,
    otherLabels,
    effect: 'new pods get no network',
    onEachNode: { effect: 'have no working network' },
  };
}

const calico = plugin(
  'Calico',
  /calico/,
  { 'k8s-app': 'calico-node' },
  { 'k8s-app': 'canal' },
);
const cilium = plugin('Cilium', /cilium/i, { 'k8s-app': 'cilium' });
const flannel = plugin(
  'Flannel',
  /flannel/,
  { app: 'flannel' },
  { 'k8s-app': 'flannel' },
);
const aws = plugin('AWS VPC CNI', /aws-cni|ipamd/, { 'k8s-app': 'aws-node' });
const weave = plugin('Weave Net', /weave/, { name: 'weave-net' });
const ovn = plugin('OVN-Kubernetes', /ovn-k|OVS port binding/, {
  app: 'ovnkube-node',
});
const antrea = plugin('Antrea', /antrea/, {
  app: 'antrea',
  component: 'antrea-agent',
});

/** Those that give a pod its first interface. */
export const PLUGINS: Plugin[] = [
  calico,
  cilium,
  flannel,
  aws,
  weave,
  ovn,
  antrea,
  plugin('Kube-OVN', /kube-ovn/, { app: 'kube-ovn-cni' }),
  plugin('OpenShift SDN', /openshift-sdn/, {
    app: 'sdn',
    component: 'network',
  }),
  plugin('kube-router', /kube-router/, { 'k8s-app': 'kube-router' }),
  plugin('Azure CNI', /azure-(vnet|cns|ipam)/, { 'k8s-app': 'azure-cns' }),
  plugin('kindnet', /kindnet/, { app: 'kindnet' }),
];

/** It calls another plugin, and passes that one's errors on. */
export const multus = plugin(
  'Multus',
  /multus/i,
  { app: 'multus' },
  { app: 'rke2-multus' },
);

const kubeProxy: PlatformComponent = {
  ...ofEveryNode,
  name: 'kube-proxy',
  otherLabels: [{ 'k8s-app': 'kube-proxy' }, { component: 'kube-proxy' }],
  effect: 'Services do not follow their pods',
  onEachNode: { effect: 'may not reach Services', servesHost: true },
  // The other plugins can do its work.
  neededBy(state) {
    const running = PLUGINS.filter(each =>
      workloadsOf(state, each).some(wantedReplicas),
    );
    return running.every(each => [flannel, aws, weave].includes(each))
      ? refsOf(workloadsOf(state, ...running))
      : [];
  },
};

function failingPodsOf(state: ClusterView, agent: Plugin): ObjectRef[] {
  return state
    .memo(failingAgents)
    .filter(each => each.component === agent)
    .map(each => refOf(each.pod));
}

function controller(
  name: string,
  effect: string,
  labels: TextMap[],
  rest?: Partial<PlatformComponent>,
): PlatformComponent {
  return {
    name,
    subject: 'network',
    effect,
    labels,
    whenDown: () => ({
      reach: { only: 'new pods and nodes, and changes to network policies' },
    }),
    ...rest,
  };
}

export const ciliumOperator = controller(
  'cilium-operator',
  'new nodes get no addresses for pods',
  [{ 'app.kubernetes.io/name': 'cilium-operator' }],
  {
    otherLabels: [{ 'io.cilium/app': 'operator' }, { name: 'cilium-operator' }],
    neededBy: state =>
      refsOf(
        failingPodsOf(state, cilium),
        workloadsOf(state, cilium).some(wantedReplicas) && POD_NETWORK,
      ),
  },
);

export const components: PlatformComponent[] = [
  ...PLUGINS,
  multus,
  kubeProxy,
  controller(
    'Typha',
    "Calico's agents learn of no change",
    [{ 'k8s-app': 'calico-typha' }],
    {
      // It is optional, and all the agents fail without it if they use it.
      neededBy: state =>
        workloadsOf(state, calico).some(
          each => 2 * readyReplicas(each) < wantedReplicas(each),
        )
          ? failingPodsOf(state, calico)
          : [],
    },
  ),
  controller(
    'calico-kube-controllers',
    'the addresses of deleted pods and nodes are not freed',
    [{ 'k8s-app': 'calico-kube-controllers' }],
  ),
  ciliumOperator,
  controller('ovnkube-control-plane', 'new nodes get no subnet', [], {
    otherLabels: [
      { app: 'ovnkube-control-plane' },
      { app: 'ovnkube-master' },
      { name: 'ovnkube-master' },
    ],
    neededBy: state => failingPodsOf(state, ovn),
  }),
  controller('antrea-controller', 'network policies are not updated', [
    { app: 'antrea', component: 'antrea-controller' },
  ]),
];
