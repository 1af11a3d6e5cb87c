import type {
  Coverage,
  Unchecked,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { Check } from '../core/Check';
import { ClusterState } from '../core/ClusterState';
import { ClusterView } from '../core/ClusterView';
import { compareText, uniqueBy } from '../core/collections';
import { Finding } from '../core/Finding';
import { refKey } from '../core/refs';
import { Steps } from '../core/Steps';
import { earliest, SECOND } from '../core/time';
import { CheckSettings, JudgeOptions } from '../core/Verdict';

/** A finding with its check's settings applied. */
export interface TimedFinding extends Finding {
  check: Check;
  fingerprint: string;
  /** Config set the severity. */
  pinned: boolean;
  /** The objects do not tell when it began. */
  undated: boolean;
  /** When its grace period, or the time allowed for a planned operation, ends. */
  dueAt: number;
  /** It would alarm after its grace period, which a paste has cut short. */
  isEarly?: boolean;
}

export interface Outcome {
  findings: TimedFinding[];
  /** The checks that threw. */
  failures: Map<Check, Coverage>;
  /** The checks that say that they cannot work on this cluster. */
  notes: Unchecked[];
}

function applySettings(
  finding: Finding,
  check: Check,
  settings: CheckSettings,
  { firstSeen }: ClusterState,
  now: number,
): TimedFinding {
  const fingerprint = `${check.id}|${finding.identity ?? refKey(finding.object)}`;
  const seen = firstSeen && (firstSeen.get(fingerprint) ?? now);
  const since =
    finding.onset === 'or-earlier'
      ? earliest([finding.since, seen])
      : (finding.since ?? seen);
  const grace =
    (settings.graceSeconds ?? finding.graceSeconds ?? check.graceSeconds) *
    SECOND;
  // A start in the future comes from a writer's clock; with no grace it must still count.
  const graceEnd =
    since === undefined || grace === 0 ? -Infinity : since + grace;
  return {
    ...finding,
    check,
    fingerprint,
    since,
    undated: finding.since === undefined,
    // An application's trouble stays `info`, whatever the platform's is set to.
    severity:
      finding.severity === 'info' && !check.oneSeverity
        ? 'info'
        : (settings.severity ?? finding.severity),
    pinned: settings.severity !== undefined,
    dueAt: Math.max(graceEnd, finding.plannedUntil ?? -Infinity),
  };
}

/** Gives a finding that may have outlasted its grace period no benefit of the doubt, and pages nobody for it. */
function inDoubt(
  finding: TimedFinding,
  now: number,
  mayLastUntil = now,
): TimedFinding {
  const { dueAt, severity, plannedUntil = now } = finding;
  if (dueAt <= now || dueAt > mayLastUntil || plannedUntil > now)
    return finding;
  return {
    ...finding,
    dueAt: now,
    severity: severity === 'info' ? 'info' : 'warning',
  };
}

/** Runs every enabled check, or has it explain what is `unexplained`. One that throws is reported, and stops no other. */
export function* runChecks(
  state: ClusterState,
  view: ClusterView,
  options: JudgeOptions,
  unexplained?: readonly Finding[],
): Steps<Outcome> {
  const failures = new Map<Check, Coverage>();
  const notes: Unchecked[] = [];
  const { now } = view;
  const strict = view.withoutRows();
  let findings: TimedFinding[] = [];
  for (const check of state.registry.checks) {
    const settings = options.checks?.[check.id] ?? {};
    if (settings.enabled === false || (unexplained && !check.explain)) continue;
    try {
      const seen = check.acceptsRows ? view : strict;
      const reason = !unexplained && check.whyUnchecked?.(seen);
      if (reason) notes.push({ subject: `Check ${check.id}`, reason });
      const unjudged = !unexplained && check.unjudged?.(seen);
      if (unjudged) notes.push(unjudged);
      const found = unexplained
        ? check.explain?.(seen, unexplained)
        : check.run(seen);
      const timed = [...(found ?? [])]
        .map(each => applySettings(each, check, settings, state, now))
        .map(each => inDoubt(each, now, state.mayLastUntil));
      if (timed.length) findings = findings.concat(timed);
    } catch (error) {
      const detail = `The check failed, so its faults go unseen: ${error}`;
      failures.set(check, {
        kind: `check:${check.id}`,
        state: 'failed',
        detail,
      });
    }
    yield;
  }
  findings.sort((a, b) => compareText(a.fingerprint, b.fingerprint));
  const superseded = new Set(findings.map(each => each.supersedes));
  const kept = findings.filter(each => !superseded.has(each.check.id));
  return {
    findings: uniqueBy(kept, each => each.fingerprint),
    failures,
    notes,
  };
}
