import { Evidence, evidence } from '../core/evidence';
import { Lease } from './kinds/core';
import { renewedAt } from './leaseTimes';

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
