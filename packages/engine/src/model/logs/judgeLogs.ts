import type { Subject } from '@cluster-health/backstage-plugin-cluster-health-common';
import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { distinct, uniqueBy } from '../../core/collections';
import { Finding } from '../../core/Finding';
import { LogDigest, Observation, UNNAMED } from '../../core/LogDigest';
import { sentences } from '../../core/prose';
import { refKey } from '../../core/refs';
import { Registry } from '../../core/Registry';
import { MINUTE } from '../../core/time';
import { Description, LogFinding, LoggedFault, LogCheck } from './LogCheck';
import { byLastLine, byTime, ObservedLog } from './ObservedLog';
import { usualSilence, withRecurrence } from './recurrence';
import { asEvidence, extentOf } from './wording';

type RankedCheck = Check & { rank: number; onLog: LogCheck };

/** Whoever pastes so few records has picked the ones that matter. */
const EXCERPT = 10;

function stateOf(
  check: LogCheck,
  fault: LoggedFault,
  log: ObservedLog,
): LogFinding['state'] {
  const silence = check.endsAfter?.(fault) ?? usualSilence(fault);
  if (fault.quietFor > silence) return 'ended';
  if (check.flapping?.(fault, log)) return 'alarm';
  if (fault.recovery && byLastLine(fault.recovery, fault) > 0) return 'ended';
  const picked =
    !check.commonplace &&
    fault.log.records <= EXCERPT &&
    fault.quietFor < MINUTE;
  return picked || check.alarms(fault) ? 'alarm' : 'minor';
}

function toFinding(
  fault: LoggedFault,
  { object = fault.object, seeAlso = [], ...description }: Description,
  alarming: boolean,
): Finding {
  const lines = distinct([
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
    evidence: uniqueBy(lines, each => each.order)
      .sort(byTime)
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

/** Likely causes first. */
export function logChecksIn({ checks }: Registry): LogCheck[] {
  return checks
    .filter((each): each is RankedCheck => 'onLog' in each)
    .sort((a, b) => a.rank - b.rank)
    .map(each => each.onLog);
}

/** Each log in a text is judged by itself, but a fault in one may be the cause of a fault in another. */
export function judgeLog(digest: LogDigest, registry: Registry): LogFinding[] {
  // A pod's log is only evidence for what the objects show.
  if (digest.pod) return [];
  const logs = ObservedLog.allIn(digest);
  const findings: LogFinding[] = [];
  const alarms: LogFinding[] = [];
  const judge = (check: LogCheck, log: ObservedLog, seen: Observation) => {
    const recovery = check.recoveries?.(seen, log).toSorted(byLastLine).at(-1);
    const fault = withRecurrence(seen, recovery);
    const state = stateOf(check, fault, log);
    const description = check.describe(fault, log, alarms);
    const finding = toFinding(fault, description, state === 'alarm');
    findings.push({ check, fault, finding, state });
    if (state === 'alarm') alarms.push(findings.at(-1)!);
  };
  for (const check of logChecksIn(registry)) {
    for (const log of logs) {
      for (const each of check.select?.(log) ?? log.all(check.id))
        judge(check, log, each);
    }
  }
  return findings;
}

const STATES: LogFinding['state'][] = ['alarm', 'minor', 'ended'];

/** Every fault in the logs, each judged against its log's own end. Where several logs have it, the worst stands. */
export function judgeLogs({ logs, registry }: ClusterView): LogFinding[] {
  return uniqueBy(
    logs
      .flatMap(digest => judgeLog(digest, registry))
      .sort((a, b) => STATES.indexOf(a.state) - STATES.indexOf(b.state)),
    ({ check, finding }) => `${check.id} ${finding.identity}`,
  );
}

/**
 * Checks for a pack's list. Each sees the alarms of lower ranks, and of those before it
 * in `checks`. None has a grace period: nobody can wait one out on a paste.
 */
export function logChecks(
  rank: number,
  subject: Subject,
  checks: readonly LogCheck[],
): RankedCheck[] {
  return checks.map(onLog => ({
    id: onLog.id,
    subject: onLog.subject ?? subject,
    runbook: onLog.runbook,
    graceSeconds: 0,
    rank,
    onLog,
    run: state =>
      state
        .memo(judgeLogs)
        .filter(each => each.check === onLog && each.state !== 'ended')
        .map(each => each.finding),
  }));
}
