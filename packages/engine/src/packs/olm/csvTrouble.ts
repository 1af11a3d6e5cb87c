import { ClusterView } from '../../core/ClusterView';
import { changedAt, createdAt } from '../../core/objects';
import { earliest, isWithin, MINUTE } from '../../core/time';
import { firstSeen, warningsAbout } from '../../model/warnings';
import { loopOf, PhaseEntry, sinceLastSuccess } from './csvHistory';
import { ClusterServiceVersion } from './kinds';

export interface CsvTrouble {
  csv: ClusterServiceVersion;
  type: 'looping' | 'failed' | 'stuck';
  /** The entry that says why: the last failure, else the present state. */
  decisive: Pick<
    PhaseEntry,
    'phase' | 'reason' | 'message' | 'lastTransitionTime'
  >;
  failures: readonly PhaseEntry[];
  since?: number;
  /** It was Succeeded, so this is an outage and not an install. */
  fallen?: boolean;
}

/** What OLM itself allows an operator's pod to come back in. */
export const FALLEN_SECONDS = 300;

/** OLM keeps this many entries, which a fast loop fills in seconds. */
const HISTORY_LENGTH = 20;

/** When the trouble that `entries` record began, allowing for a history that has overwritten its start. */
function troubleSince(
  state: ClusterView,
  csv: ClusterServiceVersion,
  entries: readonly PhaseEntry[],
): number | undefined {
  const { conditions } = csv.status;
  const first = changedAt(entries[0]);
  const warned = firstSeen(warningsAbout(state, csv));
  const overwritten =
    conditions.length >= HISTORY_LENGTH &&
    isWithin(changedAt(conditions[0]), 10 * MINUTE, state.now);
  if (!overwritten || warned !== undefined) return earliest([first, warned]);
  return isWithin(createdAt(csv), 30 * MINUTE, state.now)
    ? createdAt(csv)
    : undefined;
}

function troubleOf(
  state: ClusterView,
  csv: ClusterServiceVersion,
): CsvTrouble | undefined {
  const { status } = csv;
  const loop = loopOf(csv, state.now);
  if (loop.length) {
    const decisive = loop[loop.length - 1];
    const since = troubleSince(state, csv, loop);
    return { csv, type: 'looping', decisive, failures: loop, since };
  }
  if (status.phase === 'Succeeded') return undefined;
  const entries = sinceLastSuccess(csv);
  const failures = entries.filter(entry => entry.phase === 'Failed');
  const wasWell = entries.length < status.conditions.length;
  const fallen = wasWell && !/^(Replacing|Deleting)$/.test(status.phase ?? '');
  const trouble = { csv, decisive: status, failures, fallen };
  const began = changedAt(entries[0]) ?? changedAt(status) ?? createdAt(csv);
  // OLM leaves Failed at once, so an operator that has gone down mostly reads Installing.
  if (status.phase === 'Failed' || (fallen && status.phase !== 'Pending')) {
    const since = fallen ? began : changedAt(status);
    return { ...trouble, type: 'failed', since };
  }
  const whole = wasWell || entries.length < HISTORY_LENGTH;
  const since = whole ? began : troubleSince(state, csv, entries);
  return { ...trouble, type: 'stuck', since };
}

export function csvTroubles(state: ClusterView): CsvTrouble[] {
  return state
    .known(ClusterServiceVersion)
    .flatMap(csv => troubleOf(state, csv) ?? []);
}
