import { ClusterState } from '../../../state/ClusterState';
import { earliest, HOUR, latest, MINUTE } from '../../../util/time';
import { timeInArchiveName } from '../layouts/insights';
import { allowForSlowCapture } from './allowForSlowCapture';
import { Capture } from './Capture';
import { estimateTime, TimeEstimate } from './estimateTime';
import { Stored } from './ObjectStore';

/** What is known of an input from outside it. */
export interface Circumstances {
  name: string;
  /** The time at which the user wants it judged. */
  now?: number;
  /** When the file was written, or failing that, the present. */
  savedAt: number;
}

/** How long a capture may take when it does not say. */
const DUMP_DURATION = 15 * MINUTE;
const LIST_DURATION = 5 * MINUTE;

function fromObjects(
  { at, isClose }: TimeEstimate,
  savedAt: number,
): number | undefined {
  // Judged at its last change, a fault would always be within its grace period.
  return at === undefined || isClose
    ? at
    : Math.max(at, Math.min(savedAt, at + HOUR));
}

/** Decides the time at which to judge, and squares the leases with it. */
export function settleTime(
  state: ClusterState,
  stored: readonly Stored[],
  capture: Capture,
  { name, now: asked, savedAt }: Circumstances,
): number {
  const { parts, timestamps } = capture;
  const snapshotAt = latest(parts.map(part => part.snapshot?.capturedAt));
  if (snapshotAt !== undefined) return asked ?? snapshotAt;

  const isDump = parts.some(({ layout }) => layout !== 'loose');
  const duration = isDump ? DUMP_DURATION : LIST_DURATION;
  const estimate = estimateTime(
    state,
    parts.map(part => part.times),
    duration,
  );
  const [start, end] = [earliest(timestamps), latest(timestamps)];
  const named = latest(
    parts
      .filter(({ layout }) => layout === 'insights')
      .map(({ root }) => timeInArchiveName(`${name}/${root}`)),
  );
  const logEnd = latest(
    state.logs.map(log => (log.pod ? undefined : log.endsAt)),
  );
  // A gather that was interrupted wrote down only its start.
  const recorded =
    end !== undefined && end === start
      ? latest([end, estimate.at])
      : (end ?? named);
  const now =
    asked ?? recorded ?? fromObjects(estimate, savedAt) ?? logEnd ?? savedAt;

  const isRecorded =
    start !== undefined && now <= (recorded ?? start) + duration;
  // A single list was slow only if something in it is as late as `now`.
  if (isDump || now - (estimate.at ?? 0) <= MINUTE) {
    const from = isRecorded ? start : now - duration;
    allowForSlowCapture(state, stored, {
      from,
      now,
      isRecorded,
      ahead: estimate.ahead,
    });
  }
  return now;
}
