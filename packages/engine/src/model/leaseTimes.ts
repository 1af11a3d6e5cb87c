import { SECOND, timeOf } from '../core/time';
import { Lease } from './kinds/core';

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
