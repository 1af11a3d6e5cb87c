import type { Evidence } from '@cluster-health/backstage-plugin-cluster-health-common';
import { evidence } from '../core/evidence';
import { refOf } from '../core/refs';
import { Lease } from './kinds/core';
import { renewedAt } from './leaseTimes';

export function leaseEvidence(lease: Lease): Evidence {
  const { holderIdentity, leaseDurationSeconds } = lease.spec;
  return evidence(
    refOf(lease),
    holderIdentity
      ? `Last renewed by ${holderIdentity}, for ${leaseDurationSeconds} s`
      : 'Released by its last leader',
    renewedAt(lease),
  );
}
