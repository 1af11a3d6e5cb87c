import type { Evidence } from '@cluster-health/backstage-plugin-cluster-health-common';
import { createHash } from 'node:crypto';
import { ClusterView } from '../core/ClusterView';
import { distinct, uniqueBy } from '../core/collections';
import { canCause, canRaise } from '../core/Finding';
import { kindId } from '../core/Kind';
import { clip } from '../core/prose';
import { refKey } from '../core/refs';
import { bySeverity, worstSeverity } from '../core/severity';
import { earliest, isoTime } from '../core/time';
import { Diagnosis } from '../core/Verdict';
import { countTenants, SEVERAL_TENANTS } from '../model/tenants';
import { CausalTree } from './correlate';
import { subjectsOf } from './possibleCauses';
import { resolveReach } from './resolveReach';
import { TimedFinding } from './runChecks';

const LIMIT = {
  title: 200,
  explanation: 800,
  /** Of the explanation, what the cause may take when there are effects to tell. */
  causeExplanation: 620,
  evidence: 20,
  evidenceText: 600,
  logLines: 6,
  symptoms: 50,
};

export function membersOf({ cause, symptoms }: CausalTree): TimedFinding[] {
  return [cause, ...symptoms.map(each => each.finding)];
}

/**
 * The findings of a tree that call for attention now. A planned operation
 * excuses its symptoms, unless one of them blocks something.
 */
export function alarmsOf(tree: CausalTree, now: number): TimedFinding[] {
  const planned = now < (tree.cause.plannedUntil ?? 0);
  return membersOf(tree).filter(
    each =>
      canRaise(each) &&
      each.dueAt <= now &&
      (!planned || each.severity === 'critical'),
  );
}

/** The worst of the alarms. What several tenants suffer from is the platform's, wherever it is installed. */
export function severityOf(
  { cause }: CausalTree,
  alarms: readonly TimedFinding[],
): Diagnosis['severity'] {
  // A severity from config holds against all but a symptom that blocks something.
  const severity = worstSeverity(
    cause.pinned && alarms.includes(cause)
      ? alarms.filter(each => each === cause || each.severity === 'critical')
      : alarms,
  );
  const shared = !cause.pinned && countTenants(alarms) >= SEVERAL_TENANTS;
  return severity === 'info' && shared ? 'warning' : severity;
}

function titleOf(
  cause: TimedFinding,
  effects: readonly TimedFinding[],
): string {
  // An effect on something that the title names already adds nothing.
  const named = new Set(cause.title.split(/[\s/]/));
  const [worst] = effects.filter(each => each.effect);
  const repeats =
    worst &&
    named.has(worst.object.name) &&
    (worst.object.kind === cause.object.kind || !canRaise(cause));
  const effect = repeats ? undefined : worst?.effect;
  const long = `${cause.title}, so ${effect}`;
  return clip(
    effect && long.length <= LIMIT.title ? long : cause.title,
    LIMIT.title,
  );
}

function explanationOf(
  cause: TimedFinding,
  effects: readonly TimedFinding[],
): string {
  // One effect of each check first: ten stuck pods must not crowd out the dead webhook.
  const titles = distinct(
    [...uniqueBy(effects, each => each.check), ...effects].map(each =>
      clip(each.title, LIMIT.title),
    ),
  );
  if (!titles.length) return clip(cause.explanation, LIMIT.explanation);
  const lead = clip(cause.explanation, LIMIT.causeExplanation);
  const telling = (count: number) => {
    const more =
      titles.length > count ? `; and ${titles.length - count} more` : '';
    return `${lead} As a result: ${titles.slice(0, count).join('; ')}${more}.`;
  };
  let count = Math.min(titles.length, 4);
  while (count > 1 && telling(count).length > LIMIT.explanation) count--;
  return clip(telling(count), LIMIT.explanation);
}

function evidenceOf(
  members: readonly TimedFinding[],
  state: ClusterView,
): Evidence[] {
  const [cause, ...others] = members;

  const logs = state.logs.filter(log => log.pod && log.decisiveLines.length);
  const logLines = (logs.length ? members : [])
    .flatMap(subjectsOf)
    .map(refKey)
    .flatMap(key => logs.filter(log => log.pod && refKey(log.pod) === key))
    .flatMap(log => log.decisiveLines)
    .slice(0, LIMIT.logLines);
  const all = [
    ...cause.evidence.slice(0, 10),
    ...logLines,
    ...others.flatMap(each => each.evidence.slice(0, 2)),
    ...cause.evidence,
  ].map(each =>
    each.object
      ? { ...each, object: state.registry.resolve(each.object) }
      : each,
  );
  return uniqueBy(
    all,
    each => `${each.object && refKey(each.object)}|${each.text}`,
  )
    .slice(0, LIMIT.evidence)
    .map(each => ({ ...each, text: clip(each.text, LIMIT.evidenceText) }));
}

export function runbookValuesOf({
  object,
  values,
}: TimedFinding): Record<string, string> {
  const all = {
    kind: kindId({ ...object, kind: object.kind.toLowerCase() }),
    namespace: object.namespace,
    name: object.name,
    ...values,
  };
  return Object.fromEntries(
    Object.entries(all).filter((entry): entry is [string, string] =>
      Boolean(entry[1]),
    ),
  );
}

/** Writes up a tree that has `alarms`. */
export function toDiagnosis(
  tree: CausalTree,
  alarms: readonly TimedFinding[],
  state: ClusterView,
): Diagnosis {
  const { cause, symptoms } = tree;
  const members = membersOf(tree);
  const effects = members
    .slice(1)
    .sort(
      (a, b) => Number(canCause(b)) - Number(canCause(a)) || bySeverity(a, b),
    );
  // A shared fault's own words cover the findings that share it.
  const consequences = effects.filter(
    each =>
      !(cause.check.explain && each.error) &&
      (!cause.alike || each.alike?.key !== cause.alike.key),
  );
  const since =
    cause.onset === 'exact'
      ? cause.since
      : earliest([cause, ...alarms].map(each => each.since));
  return {
    id: createHash('sha256')
      .update(cause.fingerprint)
      .digest('hex')
      .slice(0, 12),
    check: cause.check.id,
    severity: severityOf(tree, alarms),
    title: titleOf(cause, consequences),
    explanation: explanationOf(
      cause,
      consequences.filter(
        each => canCause(each) || each.check.subject !== 'events',
      ),
    ),
    cause: cause.object,
    since: isoTime(Math.min(since ?? state.now, state.now)),
    symptoms: symptoms.slice(0, LIMIT.symptoms).map(({ finding, parent }) => ({
      object: finding.object,
      check: finding.check.id,
      message: clip(finding.title, LIMIT.title),
      causedBy: parent.object,
    })),
    symptomCount: symptoms.length,
    evidence: evidenceOf([cause, ...effects.slice(0, LIMIT.symptoms)], state),
    runbookId: cause.check.runbook ?? cause.check.id,
    runbookValues: runbookValuesOf(cause),
    fingerprints: distinct([cause, ...alarms, ...members])
      .slice(0, LIMIT.symptoms)
      .map(each => each.fingerprint),
    ...resolveReach(members, state),
  };
}
