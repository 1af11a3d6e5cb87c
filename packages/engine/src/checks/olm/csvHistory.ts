import { ObjectOf } from '../../state/kinds';
import { MINUTE, timeOf } from '../../util/time';

export type Csv = ObjectOf<'ClusterServiceVersion'>;
export type PhaseEntry = Csv['status']['conditions'][number];

/** OLM gives an install five minutes, so the slowest loop fails a little less often than that. */
const LOOP_WINDOW = 30 * MINUTE;
const LOOP_FAILURES = 3;
/** A loop's visits to Succeeded last as long as its pod does between two crashes. */
const SETTLED_AFTER = { least: MINUTE, most: 10 * MINUTE };

export function enteredAt(
  entry: Pick<PhaseEntry, 'lastTransitionTime'>,
): number | undefined {
  return timeOf(entry.lastTransitionTime);
}

/**
 * The recent Failed entries of a CSV that keeps failing and starting over,
 * oldest first; none if it does not. The phase alone misleads: OLM leaves
 * Failed within a second, and a loop may pass through Succeeded.
 */
export function loopOf({ status }: Csv, now: number): PhaseEntry[] {
  if (status.phase === 'Replacing' || status.phase === 'Deleting') return [];
  const failures = status.conditions.filter(
    entry =>
      entry.phase === 'Failed' && now - (enteredAt(entry) ?? 0) <= LOOP_WINDOW,
  );
  if (failures.length < LOOP_FAILURES) return [];
  if (status.phase !== 'Succeeded') return failures;
  const times = failures.map(entry => enteredAt(entry) ?? now);
  const period = (times[times.length - 1] - times[0]) / (times.length - 1);
  const patience = Math.min(
    Math.max(2 * period, SETTLED_AFTER.least),
    SETTLED_AFTER.most,
  );
  return now - (enteredAt(status) ?? now) < patience ? failures : [];
}

/** The entries since the CSV last was Succeeded. */
export function sinceLastSuccess({ status }: Csv): readonly PhaseEntry[] {
  return status.conditions.slice(
    status.conditions.findLastIndex(entry => entry.phase === 'Succeeded') + 1,
  );
}
