import { ClusterState } from '../../../state/ClusterState';
import { InputError } from '../InputError';
import { Capture } from './Capture';
import { coverageOf, wholeLists } from './coverage';
import { identityOf, isNewer, Stored } from './ObjectStore';
import { Part } from './Part';
import { Circumstances, settleTime } from './settleTime';

export interface CapturedState {
  state: ClusterState;
  now: number;
}

function nothingToJudge(parts: readonly Part[]): InputError {
  const refusal = parts.find(part => part.refusal)?.refusal;
  return (
    refusal ??
    new InputError(
      'holds nothing to judge: no operators, CSRs, leases, events, nodes, webhooks or pods from a cluster',
    )
  );
}

/** Puts together the parts of an input that count. Throws if they hold nothing to judge. */
export function toState(
  capture: Capture,
  circumstances: Circumstances,
): CapturedState {
  const { parts, store } = capture;
  const state = new ClusterState();

  // A log beside a dump may be its collector's own, or of another time.
  const hasDump = parts.some(
    ({ layout, hasSubjects }) => layout !== 'loose' && hasSubjects,
  );
  for (const { logs } of parts)
    state.logs.push(...logs.filter(log => log.pod || !hasDump));
  if (
    !parts.some(part => part.hasSubjects || part.snapshot) &&
    state.logs.every(log => log.pod)
  ) {
    throw nothingToJudge(parts);
  }

  const newest = new Map<string, Stored>();
  for (const part of parts) {
    for (const stored of store.of(part)) {
      const other = newest.get(identityOf(stored.object));
      if (!other || isNewer(stored, other))
        newest.set(identityOf(stored.object), stored);
    }
    state.probes = part.snapshot?.probes ?? state.probes;
  }
  for (const { object } of newest.values()) state.put(object);
  for (const query of wholeLists(parts, store)) state.markRead(query);
  const unjudged = hasDump ? parts.flatMap(part => part.eventfulLogs) : [];
  for (const coverage of coverageOf(parts, store, unjudged))
    state.coverage.set(coverage.kind, coverage);
  return {
    state,
    now: settleTime(state, [...newest.values()], capture, circumstances),
  };
}
