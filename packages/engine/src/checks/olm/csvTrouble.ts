import { ClusterView } from '../../state/ClusterView';
import { changedAt, createdAt } from '../../state/objects';
import { refOf } from '../../state/refs';
import { earliest, isWithin, MINUTE } from '../../util/time';
import { firstSeen, warningsAbout } from '../events/warnings';
import { Csv, loopOf, PhaseEntry, sinceLastSuccess } from './csvHistory';

export interface CsvTrouble {
  csv: Csv;
  type: 'looping' | 'failed' | 'stuck';
  /** The entry that says why: the last failure, else the present state. */
  decisive: Pick<
    PhaseEntry,
    'phase' | 'reason' | 'message' | 'lastTransitionTime'
  >;
  failures: readonly PhaseEntry[];
  since?: number;
}

/** OLM keeps this many entries, which a fast loop fills in seconds. */
const HISTORY_LENGTH = 20;

function loopingSince(
  state: ClusterView,
  csv: Csv,
  failures: PhaseEntry[],
  now: number,
): number | undefined {
  const { conditions } = csv.status;
  const first = changedAt(failures[0]);
  const warned = firstSeen(warningsAbout(state, refOf(csv)));
  const overwritten =
    conditions.length >= HISTORY_LENGTH &&
    isWithin(changedAt(conditions[0]), 10 * MINUTE, now);
  if (!overwritten || warned !== undefined) return earliest([first, warned]);
  return isWithin(createdAt(csv), 10 * MINUTE, now)
    ? createdAt(csv)
    : undefined;
}

function troubleOf(
  state: ClusterView,
  csv: Csv,
  now: number,
): CsvTrouble | undefined {
  const { status } = csv;
  const loop = loopOf(csv, now);
  if (loop.length) {
    return {
      csv,
      type: 'looping',
      decisive: loop[loop.length - 1],
      failures: loop,
      since: loopingSince(state, csv, loop, now),
    };
  }
  if (status.phase === 'Succeeded') return undefined;
  const entries = sinceLastSuccess(csv);
  const failures = entries.filter(entry => entry.phase === 'Failed');
  if (status.phase === 'Failed')
    return {
      csv,
      type: 'failed',
      decisive: status,
      failures,
      since: changedAt(status),
    };
  const since = changedAt(entries[0]) ?? changedAt(status) ?? createdAt(csv);
  return { csv, type: 'stuck', decisive: status, failures, since };
}

export function csvTroubles(state: ClusterView, now: number): CsvTrouble[] {
  return state
    .known('ClusterServiceVersion')
    .flatMap(csv => troubleOf(state, csv, now) ?? []);
}
