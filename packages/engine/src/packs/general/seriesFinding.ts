import { ClusterView } from '../../core/ClusterView';
import { Finding } from '../../core/Finding';
import { quote } from '../../core/prose';
import { describeRef, refKey } from '../../core/refs';
import { formatMoment } from '../../core/time';
import { mentionedIn } from '../../model/mentionedIn';
import { warningError, warningEvidence } from '../../model/warnings';
import { WarningSeries } from '../../model/warningSeries';

/** The parts that every finding about a series shares. */
export function seriesFinding(
  state: ClusterView,
  series: WarningSeries,
): Omit<Finding, 'severity' | 'title'> {
  const { object, reason, events, count, since } = series;
  return {
    object,
    identity: `${refKey(object)}|${reason}`,
    explanation: `${describeRef(object)} has had the warning ${reason} ${count} times since ${formatMoment(since)}, and it goes on: ${quote(events[0].message)}`,
    evidence: events.slice(0, 3).map(warningEvidence),
    since,
    dependsOn: [...mentionedIn(state, events[0].message), object],
    error: warningError(events[0]),
    role: 'symptom',
    values: { reason },
  };
}
