import type { Evidence } from '@cluster-health/backstage-plugin-cluster-health-common';
import { evidence } from '../../core/evidence';
import { refOf } from '../../core/refs';
import { Lease } from '../../model/kinds/core';
import { renewedAt } from '../../model/leaseTimes';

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
