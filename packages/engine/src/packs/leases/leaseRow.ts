import type { LeaseRow } from '@cluster-health/backstage-plugin-cluster-health-common';
import { Lease } from '../../model/kinds/core';
import { isExpired } from '../../model/leases';

export function leaseRow(lease: Lease, now: number): LeaseRow {
  const holder = lease.spec.holderIdentity || undefined;
  const held = isExpired(lease, now) ? 'Expired' : 'Held';
  return {
    namespace: lease.metadata.namespace ?? '',
    name: lease.metadata.name,
    holder,
    state: holder ? held : 'Released',
    durationSeconds: lease.spec.leaseDurationSeconds,
    renewedAt: lease.spec.renewTime,
    transitions: lease.spec.leaseTransitions,
    createdAt: lease.metadata.creationTimestamp,
  };
}
