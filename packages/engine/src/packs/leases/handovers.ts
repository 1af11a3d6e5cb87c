import { ClusterView } from '../../core/ClusterView';
import { Change } from '../../core/Pack';
import { fullName, refOf } from '../../core/refs';
import { timeOf } from '../../core/time';
import { holderHost, isHeld, leaderLeases } from '../../model/leases';

export function handovers(state: ClusterView): Change[] {
  return state
    .memo(leaderLeases)
    .filter(lease => lease.spec.leaseTransitions && isHeld(lease, state.now))
    .map(lease => ({
      at: timeOf(lease.spec.acquireTime),
      text: `Leader handover: ${holderHost(lease)} took over lease ${fullName(lease.metadata)}.`,
      object: refOf(lease),
    }));
}
