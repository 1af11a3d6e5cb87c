import { ClusterView } from '../core/ClusterView';
import { Evidence, evidence } from '../core/evidence';
import { SECOND, timeOf } from '../core/time';
import { Lease } from './kinds/core';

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

export function renewedAt(lease: Lease): number | undefined {
  return timeOf(lease.spec.renewTime) ?? timeOf(lease.spec.acquireTime);
}

/** When a lease runs out unless it is renewed. A released one has no deadline. */
export function leaseDeadline(lease: Lease): number | undefined {
  const { holderIdentity, leaseDurationSeconds } = lease.spec;
  const renewed = renewedAt(lease);
  if (!holderIdentity || renewed === undefined || !leaseDurationSeconds)
    return undefined;
  return renewed + leaseDurationSeconds * SECOND;
}

/** Its last leader gave it up on the way out, which leaves the time but no holder. */
export function isReleased(lease: Lease): boolean {
  return !lease.spec.holderIdentity && renewedAt(lease) !== undefined;
}

export function isExpired(lease: Lease, now: number): boolean {
  return (leaseDeadline(lease) ?? Infinity) < now;
}

export function leaseEvidence(lease: Lease): Evidence {
  const { holderIdentity, leaseDurationSeconds } = lease.spec;
  return evidence(
    lease,
    holderIdentity
      ? `Last renewed by ${holderIdentity}, for ${leaseDurationSeconds} s`
      : 'Released by its last leader',
    renewedAt(lease),
  );
}

/** Somebody holds it, and renews it in time. */
export function isHeld(lease: Lease, now: number): boolean {
  return Boolean(lease.spec.holderIdentity) && !isExpired(lease, now);
}
