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
import { Description, LogCheck, LoggedFault } from './LogCheck';
import { Alarm, byLastLine, byTime, ObservedLog } from './ObservedLog';
import { recurs, usualSilence, withRecurrence } from './recurrence';
import { asEvidence, extentOf } from './wording';

type RankedCheck = Check & { rank: number; onLog: LogCheck };

export interface LogFinding {
  check: LogCheck;
  fault: LoggedFault;
  finding: Finding;
  /** `minor`: current, but too rare to alarm. */
  state: 'alarm' | 'minor' | 'ended';
}

/** Whoever pastes so few records, or little but one fault, has picked the ones that matter. */
const EXCERPT = 10;
const MINOR: Partial<Finding> = { role: 'contributing', severity: 'info' };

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
    (fault.log.records <= EXCERPT || 2 * fault.count >= fault.log.records) &&
    fault.quietFor < MINUTE;
  return picked || (check.alarms ?? recurs(3))(fault) ? 'alarm' : 'minor';
}

function toFinding(
  fault: LoggedFault,
  { object = fault.object, seeAlso = [], error, ...description }: Description,
  log: ObservedLog,
): Finding {
  const reason = log.reasonFor(error);
  const lines = distinct([
    fault.first,
    fault.slowest,
    fault.last,
    ...seeAlso.map(each => each?.last),
  ]);
  return {
    severity: 'warning',
    ...description,
    object,
    title: reason ? `${description.title}: ${reason}` : description.title,
    identity: refKey(fault.object),
    explanation: sentences(
      description.explanation,
      !description.evidence && extentOf(fault),
    ),
    evidence:
      description.evidence ??
      uniqueBy(lines, each => each.order)
        .sort(byTime)
        .map(asEvidence),
    since: fault.first.at,
    dependsOn: [...fault.dependsOn, ...(description.dependsOn ?? [])],
    values: {
      ...(object.name === UNNAMED && { name: undefined }),
      ...description.values,
    },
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
  const findings: LogFinding[] = [];
  const alarms: Alarm[] = [];
  const logs = ObservedLog.allIn(digest, registry, alarms);
  const judge = (check: LogCheck, log: ObservedLog, seen: Observation) => {
    const recovery = check.recoveries?.(seen, log).toSorted(byLastLine).at(-1);
    const fault = withRecurrence(seen, recovery);
    const state = stateOf(check, fault, log);
    if (check.lastResort && state !== 'alarm') return;
    const finding = toFinding(fault, check.describe(fault, log), log);
    if (state === 'alarm')
      alarms.push({ ...fault, blamed: finding.object, check: check.id });
    // A minor fault may be an alarm's cause, but never outranks one on the same object.
    else Object.assign(finding, MINOR);
    findings.push({ check, fault, finding, state });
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
    lastResort: onLog.lastResort,
    rank,
    onLog,
    run: state =>
      state
        .memo(judgeLogs)
        .filter(each => each.check === onLog && each.state !== 'ended')
        .map(each => each.finding),
  }));
}
