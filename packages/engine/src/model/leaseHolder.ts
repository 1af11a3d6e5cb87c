import { ClusterView } from '../core/ClusterView';
import { Lease } from './kinds/core';
import { renewedAt } from './leaseTimes';

export const NODE_LEASES = 'kube-node-lease';

/** The components that no cluster works without. Their leases bear their names. */
export const VITAL = ['kube-controller-manager', 'kube-scheduler'];

/** Leases that elect a leader, as against those that say "this node or server is alive". */
export function leaderLeases(state: ClusterView): Lease[] {
  return state
    .known(Lease)
    .filter(
      ({ metadata: { namespace, labels } }) =>
        namespace !== NODE_LEASES &&
        !labels['apiserver.kubernetes.io/identity'] &&
        !labels['k8s.io/component'],
    );
}

/** By habit a holder is `<host>_<uuid>`: a pod's name, or on the host's network, a node's. */
export function holderHost(lease: Lease): string {
  return (lease.spec.holderIdentity ?? '').split('_')[0];
}

function platformLeases(state: ClusterView): Lease[] {
  return state
    .memo(leaderLeases)
    .filter(({ metadata }) =>
      /^(kube-system|openshift-kube-.*)$/.test(metadata.namespace ?? ''),
    )
    .sort((a, b) => (renewedAt(b) ?? 0) - (renewedAt(a) ?? 0));
}

/** A control-plane component's lease. Where it has moved between namespaces, the one in use. */
export function controlPlaneLease(
  state: ClusterView,
  name: string,
): Lease | undefined {
  return state.memo(platformLeases).find(lease => lease.metadata.name === name);
}
