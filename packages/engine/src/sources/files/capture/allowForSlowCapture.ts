import { ClusterState } from '../../../core/ClusterState';
import { isoTime, latest, MINUTE } from '../../../core/time';
import { Lease } from '../../../model/kinds/core';
import { leaseDeadline, renewedAt } from '../../../model/leases';

/** A lease that was this far overdue when it was read keeps its true time. */
const PLAINLY_EXPIRED = 5 * MINUTE;

/**
 * A capture reads its leases at `start` or later and ends minutes after that,
 * when all of them would look expired. This moves each renewal on by the lag,
 * so that a lease is as fresh, or as overdue, as it was when it was read.
 */
export function allowForSlowCapture(
  state: ClusterState,
  start: number,
  end: number,
): void {
  const lists = Map.groupBy(state.all(Lease), each => each.metadata.namespace);
  for (const leases of lists.values()) {
    const renewals = leases.map(renewedAt).filter(at => at && at <= end);
    const readAt = Math.max(start, latest(renewals) ?? start);
    for (const lease of leases) {
      const deadline = leaseDeadline(lease) ?? end;
      if (deadline >= end || readAt - deadline > PLAINLY_EXPIRED) continue;
      const renewTime = isoTime((renewedAt(lease) ?? readAt) + end - readAt);
      state.put(Lease, { ...lease, spec: { ...lease.spec, renewTime } });
    }
  }
}
