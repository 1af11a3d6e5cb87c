import { changedAt, createdAt } from '../../core/objects';
import { isWithin, MINUTE } from '../../core/time';
import { ClusterServiceVersion } from './kinds';

export type PhaseEntry = ClusterServiceVersion['status']['conditions'][number];

/** OLM gives an install five minutes, so the slowest loop fails a little less often than that. */
const LOOP = { failures: 3, window: 30 * MINUTE };

/** How long each finished visit to Succeeded lasted, from `from` on. */
function visitsToSucceeded(
  { status: { conditions } }: ClusterServiceVersion,
  from: number,
): number[] {
  return conditions.flatMap((entry, index) => {
    const start = changedAt(entry) ?? 0;
    const end = changedAt(conditions[index + 1]);
    return entry.phase === 'Succeeded' && start >= from && end !== undefined
      ? [end - start]
      : [];
  });
}

/**
 * The recent Failed entries of a CSV that keeps failing and starting over,
 * oldest first; none if it does not. The phase alone misleads: OLM leaves
 * Failed within a second, and a loop may pass through Succeeded.
 */
export function loopOf(csv: ClusterServiceVersion, now: number): PhaseEntry[] {
  const { phase, conditions } = csv.status;
  if (phase === 'Replacing' || phase === 'Deleting') return [];
  const failures = conditions.filter(
    entry =>
      entry.phase === 'Failed' && isWithin(changedAt(entry), LOOP.window, now),
  );
  if (failures.length < LOOP.failures) return [];

  const from = changedAt(failures[0]) ?? now;
  const visits = visitsToSucceeded(csv, from);
  const longest = Math.max(0, ...visits);
  // Drains move an operator's pod several times in an upgrade, and it is well in between.
  const mostlyWell =
    longest > MINUTE &&
    visits.reduce((sum, each) => sum + each, 0) > (now - from) / 2;
  const settled =
    phase === 'Succeeded' &&
    (!visits.length ||
      !isWithin(changedAt(csv.status), Math.max(2 * longest, MINUTE), now));
  // Write conflicts fail a new CSV several times within seconds, and then it installs.
  const lastFailure = changedAt(failures.at(-1)) ?? now;
  const falseStart =
    phase === 'Installing' &&
    isWithin(createdAt(csv), LOOP.window, now) &&
    lastFailure - from < MINUTE &&
    now - lastFailure > MINUTE;
  return mostlyWell || settled || falseStart ? [] : failures;
}

/** The entries since the CSV last was Succeeded. */
export function sinceLastSuccess({
  status: { conditions },
}: ClusterServiceVersion): readonly PhaseEntry[] {
  return conditions.slice(
    conditions.findLastIndex(entry => entry.phase === 'Succeeded') + 1,
  );
}
