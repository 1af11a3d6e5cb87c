import { ClusterView } from '../../core/ClusterView';
import { distinct, uniqueBy } from '../../core/collections';
import { Finding } from '../../core/Finding';
import { LogDigest, Observation, UNNAMED } from '../../core/LogDigest';
import { plural, sentences } from '../../core/prose';
import { refKey } from '../../core/refs';
import { MINUTE } from '../../core/time';
import {
  Description,
  LogFinding,
  LoggedFault,
  LogRule,
} from '../../model/logs/LogRule';
import {
  byLastSighting,
  bySighting,
  ObservedLog,
} from '../../model/logs/ObservedLog';
import { usualSilence, withRecurrence } from '../../model/logs/recurrence';
import { asEvidence, extentOf } from '../../model/logs/wording';
import { logRules } from './logRules';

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
    fault.log.records <= EXCERPT &&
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
      role: 'contributing',
      severity: 'info',
    }),
  };
}

/** Each log is judged by itself, but a fault in one may be the cause of a fault in another. */
function judgeLog(digest: LogDigest): LogFinding[] {
  const logs = ObservedLog.allIn(digest);
  const findings: LogFinding[] = [];
  const alarms: LogFinding[] = [];
  const judge = (rule: LogRule, log: ObservedLog, observation: Observation) => {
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
    for (const log of logs) {
      for (const each of rule.select?.(log) ?? log.all(rule.topic))
        judge(rule, log, each);
    }
  }
  return findings;
}

/** The logs that stand alone. A pod's log is only evidence for what the objects show. */
export function pastedLogs(state: ClusterView): LogDigest[] {
  return state.logs.filter(each => !each.pod);
}

const STATES: LogFinding['state'][] = ['alarm', 'minor', 'ended'];

/** Every fault in the pasted logs, each judged against its log's own end. Where several logs have it, the worst stands. */
export function judgeLogs(state: ClusterView): LogFinding[] {
  return uniqueBy(
    pastedLogs(state)
      .flatMap(judgeLog)
      .sort((a, b) => STATES.indexOf(a.state) - STATES.indexOf(b.state)),
    ({ rule, finding }) => `${rule.id} ${finding.identity}`,
  );
}

/** Why these logs cannot be called healthy, whatever else they say. It quotes none of them. */
export function unexplainedIn(digests: readonly LogDigest[]): string[] {
  const errors = digests
    .flatMap(judgeLog)
    .filter(each => each.rule.topic === 'other-error' && each.state === 'alarm')
    .map(each => each.fault);
  const count = errors.reduce((sum, each) => sum + each.count, 0);
  return count
    ? [
        `The log has ${plural(count, 'error')} that no check explains: see line ${errors[0].last.line}.`,
      ]
    : [];
}
