import { ClusterState } from '../core/ClusterState';
import { ClusterView } from '../core/ClusterView';
import { JudgeOptions } from '../core/Verdict';
import { needsOf } from '../model/needsOf';
import { CausalTree, correlate } from './correlate';
import { isRepaired } from './isRepaired';
import { Outcome, runChecks, TimedFinding } from './runChecks';

interface Causes extends Omit<Outcome, 'findings'> {
  trees: CausalTree[];
  firstSeen: Map<string, number>;
}

/** Under this key `firstSeen` has when a symptom was first seen without its cause. */
const aloneKey = ({ fingerprint }: TimedFinding) => `alone|${fingerprint}`;

/** The findings that no check's finding explains. */
function unexplainedIn({ cause, symptoms }: CausalTree): TimedFinding[] {
  if (!cause.fingerprint.startsWith('alike|')) return [cause];
  return symptoms
    .filter(each => each.parent === cause)
    .map(each => each.finding);
}

/**
 * Runs the checks and correlates. Of what nothing explains then, the remains of
 * repaired faults are dropped, and the rest is offered to the checks that `explain`.
 */
export function findCauses(
  state: ClusterState,
  view: ClusterView,
  options: JudgeOptions,
): Causes {
  const { now } = view;
  const needs = view.memo(needsOf);
  const first = runChecks(state, view, options);
  const firstSeen = new Map<string, number>();
  let { findings } = first;
  let trees = correlate(findings, needs);

  for (const { cause, symptoms } of trees) {
    if (cause.severity === 'info' || cause.fingerprint.startsWith('alike|'))
      continue;
    for (const { finding } of symptoms)
      if (finding.error) firstSeen.set(aloneKey(finding), Infinity);
  }
  const over = new Set<string>();
  for (const { cause, symptoms } of trees) {
    const roots = unexplainedIn({ cause, symptoms });
    for (const finding of roots) {
      const alone = state.firstSeen?.get(aloneKey(finding));
      const causeEndedAt = alone && Math.min(alone, now);
      if (causeEndedAt) firstSeen.set(aloneKey(finding), causeEndedAt);
      if (isRepaired(view, finding, causeEndedAt))
        over.add(finding.fingerprint);
    }
    // An Event that repeats a leftover is one too.
    for (const { finding, parent } of symptoms)
      if (over.has(parent.fingerprint) && isRepaired(view, finding, Infinity))
        over.add(finding.fingerprint);
  }

  const unexplained = trees
    .flatMap(unexplainedIn)
    .filter(
      each => !over.has(each.fingerprint) && (each.plannedUntil ?? 0) <= now,
    );
  const second = runChecks(state, view, options, unexplained);
  for (const { fingerprint } of [...findings, ...second.findings])
    firstSeen.set(fingerprint, state.firstSeen?.get(fingerprint) ?? now);
  if (over.size || second.findings.length) {
    findings = findings.filter(each => !over.has(each.fingerprint));
    trees = correlate([...findings, ...second.findings], needs);
  }
  return {
    trees,
    firstSeen,
    failures: new Map([...first.failures, ...second.failures]),
    notes: first.notes,
  };
}
