import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { evidence } from '../../core/evidence';
import { createdAt } from '../../core/objects';
import { fullName, refOf, refsOf } from '../../core/refs';
import { formatMoment, isWithin, MINUTE, timeOf } from '../../core/time';
import { contendersFor } from '../../model/contenders';
import { Lease } from '../../model/kinds/core';
import { leaderLeases } from '../../model/leases';
import { leaseWritePath } from '../../model/leaseWritePath';
import { holderValues } from './holderValues';

/** A rolling update of three replicas can move a lease three times. */
const SEEN = { handovers: 5, window: 30 * MINUTE };
/** `leaseTransitions` counts over a lease's whole life, so only its rate means anything. */
const LIFETIME = { handovers: 10, interval: 15 * MINUTE };
/** A lock that is taken and given back for each piece of work is not an election. */
const isElection = (lease: Lease) =>
  (lease.spec.holderIdentity ?? '').includes('_');

function churn(
  state: ClusterView,
  lease: Lease,
): { handovers: number; since: number } | undefined {
  const seen = state
    .leaseHandovers(lease.metadata.namespace, lease.metadata.name)
    .filter(at => isWithin(at, SEEN.window, state.now));
  if (seen.length >= SEEN.handovers)
    return { handovers: seen.length, since: seen[0] };
  const handovers = lease.spec.leaseTransitions ?? 0;
  const since = createdAt(lease) ?? 0;
  const often =
    handovers >= LIFETIME.handovers &&
    (state.now - since) / handovers < LIFETIME.interval &&
    isWithin(timeOf(lease.spec.acquireTime), LIFETIME.interval, state.now);
  return often ? { handovers, since } : undefined;
}

export const leaderLeaseFlapping: Check = {
  id: 'leader-lease-flapping',
  subject: 'leases',
  finds: 'Warning. A lease keeps changing hands.',
  graceSeconds: 0,
  looksBackMs: SEEN.window,
  *run(state) {
    for (const lease of state.memo(leaderLeases)) {
      const flapping = isElection(lease) && churn(state, lease);
      if (!flapping) continue;
      const { pods } = contendersFor(state, lease);
      const name = fullName(lease.metadata);
      const { holderIdentity, leaseTransitions, acquireTime } = lease.spec;
      const acquired = `Acquired by ${holderIdentity}; ${leaseTransitions} transitions in all`;
      yield {
        object: refOf(lease),
        severity: 'warning',
        title: `Leader lease ${name} keeps changing hands`,
        explanation: `Lease ${name} has changed hands ${flapping.handovers} times since ${formatMoment(flapping.since)}. Its leaders keep missing renewals or exiting, and each new one starts its work from nothing. The usual causes are a CPU limit, a slow API server or slow etcd.`,
        evidence: [evidence(lease, acquired, timeOf(acquireTime))],
        since: flapping.since,
        onset: 'or-earlier',
        dependsOn: refsOf(
          leaseWritePath(state, lease.metadata.namespace),
          pods,
          lease,
        ),
        role: 'symptom',
        values: holderValues(lease, pods),
      };
    }
  },
};
