import { PlatformComponent } from '../../core/PlatformComponent';
import { ref } from '../../core/refs';
import { defineController } from '../../model/controllers';
import { NodeClaim, NodePool } from './karpenterKinds';
import { podsLackingRoom } from './waitingPods';

const NAME = 'app.kubernetes.io/name';
const effect = 'no node is added or removed';

/** A managed cluster's runs outside it. */
export const AUTOSCALER = ref('Component', 'cluster-autoscaler');
export const NEW_PODS = { only: 'pods that need a new node' };

const whenDown: PlatformComponent['whenDown'] = state => ({
  reach: NEW_PODS,
  explains: podsLackingRoom(state),
});

export const autoscaler: PlatformComponent = {
  name: 'Cluster Autoscaler',
  subject: 'capacity',
  labels: [
    { app: 'cluster-autoscaler' },
    { 'k8s-app': 'cluster-autoscaler' },
    // Its chart puts the cloud's name first.
    ...['', 'aws-', 'azure-', 'gce-', 'clusterapi-', 'hetzner-', 'magnum-'].map(
      cloud => ({ [NAME]: `${cloud}cluster-autoscaler` }),
    ),
  ],
  effect,
  // One that Karpenter has replaced is often left at zero.
  neededBy: state =>
    state.known(NodePool).length ? [] : podsLackingRoom(state),
  whenDown: () => ({ reach: NEW_PODS }),
};

export const karpenter = defineController([NodePool, NodeClaim], {
  name: 'Karpenter',
  subject: 'capacity',
  labels: [{ [NAME]: 'karpenter' }],
  effect,
  whenDown,
});

export const machineControllers: PlatformComponent = {
  name: 'Machine API',
  subject: 'capacity',
  labels: [{ 'k8s-app': 'controller', api: 'clusterapi' }],
  effect,
  whenDown: () => ({ reach: NEW_PODS }),
};

/** The core, and the providers that make its machines. */
export const clusterApiControllers = [
  'cluster-api',
  ...['aws', 'azure', 'gcp', 'hetzner', 'metal3', 'openstack', 'vsphere'].map(
    each => `infrastructure-${each}`,
  ),
].map((provider): PlatformComponent => ({
  name: `Cluster API's provider ${provider}`,
  subject: 'capacity',
  labels: [],
  otherLabels: [{ 'cluster.x-k8s.io/provider': provider }],
  effect,
  whenDown: () => ({ reach: NEW_PODS }),
}));
