import { ClusterView } from '../../state/ClusterView';
import { LogDigest, Observation, UNNAMED } from '../../state/LogDigest';
import { refKey } from '../../state/refs';
import { distinct, uniqueBy } from '../../util/collections';
import { sentences } from '../../util/prose';
import { MINUTE } from '../../util/time';
import { Finding } from '../Check';
import { Description, LogFinding, LoggedFault, LogRule } from './LogRule';
import { logRules } from './logRules';
import { byLastSighting, bySighting, ObservedLog } from './ObservedLog';
import { usualSilence, withRecurrence } from './recurrence';
import { asEvidence, extentOf } from './wording';

/** Whoever pastes so few records has picked the ones that matter. */
const EXCERPT = 10;

function stateOf(
  rule: LogRule,
  fault: LoggedFault,
  log: ObservedLog,
): LogFinding['state'] {
  const silence = rule.endsAfter?.(fault) ?? usualSilence(fault);
  if (fault.quietFor > silence) return 'ended';
  if (rule.flapping?.(fault, log)) return 'alarm';
  if (fault.recovery && byLastSighting(fault.recovery, fault) > 0)
    return 'ended';
  const picked =
    !rule.commonplace &&
    log.digest.records <= EXCERPT &&
    fault.quietFor < MINUTE;
  return picked || rule.alarms(fault) ? 'alarm' : 'minor';
}

function toFinding(
  fault: LoggedFault,
  { object = fault.object, seeAlso = [], ...description }: Description,
  alarming: boolean,
): Finding {
  const sightings = distinct([
    fault.first,
    fault.slowest,
    fault.last,
    ...seeAlso.map(each => each?.last),
  ]);
  return {
    ...description,
    object,
    identity: refKey(fault.object),
    explanation: sentences(description.explanation, extentOf(fault)),
    evidence: uniqueBy(sightings, each => each.order)
      .sort(bySighting)
      .map(asEvidence),
    since: fault.first.at,
    dependsOn: [...fault.dependsOn, ...(description.dependsOn ?? [])],
    values: {
      ...(object.name === UNNAMED && { name: undefined }),
      ...description.values,
    },
    // A minor fault may be an alarm's cause, but never outranks one on the same object.
    ...(!alarming && {
      supporting: true,
      severity: 'info',
      breaksCycle: false,
    }),
  };
}

function judgeLog(digest: LogDigest): LogFinding[] {
  const log = new ObservedLog(digest);
  const findings: LogFinding[] = [];
  const alarms: LogFinding[] = [];
  const judge = (rule: LogRule, observation: Observation) => {
    const recovery = distinct(rule.recoveries?.(observation, log) ?? [])
      .sort(byLastSighting)
      .at(-1);
    const fault = withRecurrence(observation, recovery);
    const state = stateOf(rule, fault, log);
    const description = rule.describe(fault, log, alarms);
    const finding = toFinding(fault, description, state === 'alarm');
    findings.push({ rule, fault, finding, state });
    if (state === 'alarm') alarms.push(findings.at(-1)!);
  };
  for (const rule of logRules) {
    for (const each of rule.select?.(log) ?? log.all(rule.topic))
      judge(rule, each);
  }
  return findings;
}

/** The logs that stand alone. A pod's log is only evidence for what the objects show. */
export function pastedLogs(state: ClusterView): LogDigest[] {
  return state.logs.filter(each => !each.pod);
}

/** Every fault in the pasted logs, each judged against its log's own end. */
export function judgeLogs(state: ClusterView): LogFinding[] {
  return pastedLogs(state).flatMap(judgeLog);
}
