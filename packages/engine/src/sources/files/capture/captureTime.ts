import { ClusterState } from '../../../core/ClusterState';
import {
  DAY,
  earliest,
  formatMoment,
  latest,
  MINUTE,
  SECOND,
} from '../../../core/time';
import { InputError } from '../input/InputError';
import { timeInArchiveName } from '../layouts/insights';
import { allowForSlowCapture } from './allowForSlowCapture';
import { Capture } from './Capture';
import { readClocks } from './readClocks';

export interface CapturedState {
  state: ClusterState;
  /** The time at which to judge. */
  now: number;
  /** Set if the input does not tell when it was captured: it may have been as late as this. */
  until?: number;
}

/** How long a capture may take when it does not say. */
const DUMP_DURATION = 15 * MINUTE;
const LIST_DURATION = 5 * MINUTE;
/** Leases that were read this shortly before the end need no allowance. */
const NO_LAG = 30 * SECOND;

/** Applies the rule in docs/cli.md, “The capture time”, and squares the leases with its result. */
export function captureTime(
  state: ClusterState,
  { folders, timestamped, now: asked }: Capture,
  name: string,
): Omit<CapturedState, 'state'> {
  const timestamps = timestamped.flatMap(folder => folder.timestamps);
  const { newest, renewed, alive } = readClocks(state, folders);
  const snapshotAt = latest(folders.map(folder => folder.snapshot?.capturedAt));
  const named = folders
    .filter(({ layout }) => layout === 'insights')
    .map(({ root }) => timeInArchiveName(`${name}/${root}`));
  const recorded = snapshotAt ?? latest([...timestamps, ...named]);
  const captured = snapshotAt ?? latest([recorded, newest]);
  const savedAt = latest(folders.map(folder => folder.savedAt)) ?? Date.now();
  if (captured === undefined) {
    const logEnd = latest(state.logs.map(log => (log.pod ? 0 : log.endsAt)));
    return { now: asked ?? (logEnd || savedAt) };
  }

  const now = asked ?? captured;
  if (now < captured - DUMP_DURATION) {
    const error = new InputError(
      `holds what happened at ${formatMoment(captured)}, so it cannot be judged as of ${formatMoment(now)}`,
      'Check the date and the zone of `--now`, or leave it out.',
    );
    // Where only a few objects are later, what the others show still holds.
    if (now < (recorded ?? alive ?? captured) - DUMP_DURATION) throw error;
    state.gaps.push(error.message);
  }
  if (snapshotAt !== undefined) return { now };

  const isDump =
    timestamps.length > 0 || folders.some(({ layout }) => layout !== 'loose');
  const duration = isDump ? DUMP_DURATION : LIST_DURATION;
  const end =
    isDump && now <= captured + duration ? now : Math.min(now, captured);
  const start = latest([
    earliest(timestamps),
    renewed && end - renewed <= duration ? renewed : undefined,
  ]);
  if (start && end - start > NO_LAG) allowForSlowCapture(state, start, end);

  const isTold = [asked, recorded, alive].some(
    at => at !== undefined && at >= now - DUMP_DURATION,
  );
  if (isTold) return { now };
  // A file that claims to be older than its content sets no limit.
  const limit = savedAt < now - MINUTE ? Date.now() : savedAt;
  return {
    now,
    until: limit < now - MINUTE ? now + DAY : Math.max(now, limit),
  };
}
