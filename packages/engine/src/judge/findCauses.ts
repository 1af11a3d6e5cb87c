import { ClusterState } from '../core/ClusterState';
import { ClusterView } from '../core/ClusterView';
import { memoize } from '../core/collections';
import { canCause, Likeness } from '../core/Finding';
import { describeRef, refKey } from '../core/refs';
import { JudgeOptions } from '../core/Verdict';
import { Steps } from '../core/Steps';
import { needsOf } from '../model/needsOf';
import { CausalTree, correlate } from './correlate';
import { isRepaired } from './isRepaired';
import { Relations } from './possibleCauses';
import { asPasted, raiseLead } from './pasted';
import { Outcome, runChecks, TimedFinding } from './runChecks';

interface Causes extends Omit<Outcome, 'findings'> {
  trees: CausalTree[];
  firstSeen: Map<string, number>;
}

/** Under this key `firstSeen` has when a symptom was first seen without its cause. */
const aloneKey = ({ fingerprint }: TimedFinding) => `alone|${fingerprint}`;

/** A part of the platform that is still down is a fault, whatever was to blame. */
const isDown = (finding: TimedFinding) =>
  canCause(finding) && finding.severity !== 'info';

/** The findings that no check's finding explains. */
function unexplainedIn({ cause, symptoms }: CausalTree): TimedFinding[] {
  if (!cause.fingerprint.startsWith('alike|')) return [cause];
  return symptoms
    .filter(each => each.parent === cause)
    .map(each => each.finding);
}

/** What a repaired fault took down stays one incident until it is back. */
function awaitingRetry(finding: TimedFinding): TimedFinding {
  const [object] = finding.dependsOn ?? [];
  if (!object) return finding;
  const describe: Likeness['describe'] = findings => ({
    object,
    title: `${findings.length} objects have not yet recovered from a fault of ${describeRef(object)}`,
    explanation: `${describeRef(object)} looks well again, and their controllers have yet to retry, which can take 17 minutes. ${findings[0].explanation}`,
  });
  return { ...finding, alike: { key: `repaired|${refKey(object)}`, describe } };
}

/**
 * Runs the checks and correlates. Of what nothing explains then, the remains of
 * repaired faults are dropped, and the rest is offered to the checks that `explain`.
 */
export function* findCauses(
  state: ClusterState,
  view: ClusterView,
  options: JudgeOptions,
): Steps<Causes> {
  const { now } = view;
  // Thousands of like symptoms, or of their remains, must not each cost a live cluster a request.
  const isLeftOver = memoize(
    (finding: TimedFinding) =>
      !isDown(finding) && view.asking(false, () => isRepaired(view, finding)),
  );
  const needs: Relations = (object, unexplained) =>
    view.asking(unexplained !== undefined && !isLeftOver(unexplained), () =>
      view.memo(needsOf)(object),
    );
  const first = yield* runChecks(state, view, options);
  const firstSeen = new Map<string, number>();
  let findings = asPasted(first.findings, view);
  let trees = correlate(findings, needs);
  yield;

  for (const { cause, symptoms } of trees) {
    if (cause.severity === 'info' || cause.fingerprint.startsWith('alike|'))
      continue;
    for (const { finding } of symptoms)
      if (finding.error) firstSeen.set(aloneKey(finding), Infinity);
  }
  const over = new Set<string>();
  const recovering = new Set<string>();
  for (const tree of trees) {
    for (const finding of unexplainedIn(tree)) {
      const alone = state.firstSeen?.get(aloneKey(finding));
      const causeEndedAt = alone && Math.min(alone, now);
      if (causeEndedAt) firstSeen.set(aloneKey(finding), causeEndedAt);
      if (isLeftOver(finding)) over.add(finding.fingerprint);
      else if (isRepaired(view, finding, causeEndedAt))
        (isDown(finding) ? recovering : over).add(finding.fingerprint);
    }
    // An Event that repeats a leftover is one too.
    for (const { finding, parent } of tree.symptoms)
      if (over.has(parent.fingerprint) && !canCause(finding))
        over.add(finding.fingerprint);
  }

  const unexplained = trees
    .flatMap(unexplainedIn)
    .filter(
      ({ fingerprint }) =>
        !over.has(fingerprint) && !recovering.has(fingerprint),
    )
    .filter(each => (each.plannedUntil ?? 0) <= now);
  const second = yield* runChecks(state, view, options, unexplained);
  for (const { fingerprint } of [...findings, ...second.findings])
    if (!over.has(fingerprint))
      firstSeen.set(fingerprint, state.firstSeen?.get(fingerprint) ?? now);
  if (over.size || recovering.size || second.findings.length) {
    findings = findings
      .filter(each => !over.has(each.fingerprint))
      .map(each =>
        recovering.has(each.fingerprint) ? awaitingRetry(each) : each,
      );
    trees = correlate([...findings, ...second.findings], needs);
  }
  raiseLead(trees, view);
  return {
    trees,
    firstSeen,
    failures: new Map([...first.failures, ...second.failures]),
    notes: first.notes,
  };
}
