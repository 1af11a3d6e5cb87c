import { leaseDeadline, renewedAt } from '../../../checks/leases/leaseTimes';
import { ClusterState } from '../../../state/ClusterState';
import { ObjectOf } from '../../../state/kinds';
import { distinct, groupBy } from '../../../util/collections';
import { earliest, isoTime, latest, MINUTE, SECOND } from '../../../util/time';
import { isNodeLease, readiness, writerOf } from './estimateTime';
import { Stored } from './ObjectStore';

type Lease = ObjectOf<'Lease'>;

export interface CaptureWindow {
  /** No list was read before this. */
  from: number;
  now: number;
  /** Whether the collector wrote `from` down. */
  isRecorded: boolean;
  /** The writers whose clocks are not to be trusted. */
  ahead: ReadonlySet<string>;
}

/** Live leases in one list were all renewed within this of each other. */
const TOGETHER = 30 * SECOND;
/** How long before the first datable list a dump may have read another. */
const SPREAD = 3 * MINUTE;
/** A lease that was this far overdue when it was read keeps its true time. */
const PLAINLY_EXPIRED = 5 * MINUTE;

/** The newest renewal in a batch, and whether that shows when the batch was read. */
function dateBatch(
  leases: Lease[],
  state: ClusterState,
  { from, now, ahead }: CaptureWindow,
) {
  const live = leases.filter(lease => {
    const writer = writerOf(lease, state);
    const isDown =
      isNodeLease(lease) && (readiness(state, writer) ?? 'True') !== 'True';
    return leaseDeadline(lease) !== undefined && !isDown && !ahead.has(writer);
  });
  const newest = Math.min(now, latest(live.map(renewedAt)) ?? 0);
  const together = live.filter(
    lease => newest - (renewedAt(lease) ?? 0) <= TOGETHER,
  );
  return {
    newest,
    isDated:
      newest >= from && (together.length > 1 || together.some(isNodeLease)),
  };
}

/**
 * A capture reads its leases at one moment and ends minutes later, when all of
 * them would look expired. This moves each renewal on by that lag, so that a
 * lease is as fresh, or as overdue, as it was when it was read.
 */
export function allowForSlowCapture(
  state: ClusterState,
  stored: readonly Stored[],
  window: CaptureWindow,
): void {
  const { from, now, isRecorded } = window;
  const leaseBatches = groupBy(
    stored.filter(({ object }) => object.kind === 'Lease'),
    each => each.batch,
  );
  const batches = [...leaseBatches.values()].map(each => {
    const leases = each.map(({ object }) => object as Lease);
    return {
      leases,
      isInDump: each[0].part.layout === 'dump',
      ...dateBatch(leases, state, window),
    };
  });
  const moments = distinct(
    batches.map(({ newest, isDated }) => (isDated ? newest : undefined)),
  );
  const firstMoment =
    earliest(moments) ?? latest(batches.map(({ newest }) => newest)) ?? now;
  const start = isRecorded ? from : Math.max(from, firstMoment - SPREAD);

  for (const { leases, isInDump, newest, isDated } of batches) {
    if (!isDated && !isInDump) continue;
    const readAt = isDated ? newest : Math.max(newest, start);
    const lag = now - readAt;
    for (const lease of lag > TOGETHER ? leases : []) {
      const deadline = leaseDeadline(lease) ?? now;
      if (deadline >= now || readAt - deadline > PLAINLY_EXPIRED) continue;
      state.put({
        ...lease,
        spec: {
          ...lease.spec,
          renewTime: isoTime((renewedAt(lease) ?? readAt) + lag),
        },
      });
    }
  }
}
