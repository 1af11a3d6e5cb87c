import { ObjectOf } from '../../state/kinds';
import { SECOND, timeOf } from '../../util/time';

type Lease = ObjectOf<'Lease'>;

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

export function isExpired(lease: Lease, now: number): boolean {
  return (leaseDeadline(lease) ?? Infinity) < now;
}
