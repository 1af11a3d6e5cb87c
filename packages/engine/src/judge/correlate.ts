import { groupsOf } from '../core/collections';
import { canRaise, Likeness } from '../core/Finding';
import { earliest } from '../core/time';
import { byLikelihood, possibleCauses, Relations } from './possibleCauses';
import { TimedFinding } from './runChecks';

/** A root cause and all that follows from it. */
export interface CausalTree {
  cause: TimedFinding;
  /** Nearest to the cause first. */
  symptoms: { finding: TimedFinding; parent: TimedFinding }[];
}

type Edges = Map<TimedFinding, TimedFinding[]>;

/** Everything upstream of each finding, itself included, with the number of steps to it. */
function upstreamOf(
  edges: Edges,
): (finding: TimedFinding) => Map<TimedFinding, number> {
  const cache = new Map<TimedFinding, Map<TimedFinding, number>>();
  return finding => {
    const cached = cache.get(finding);
    if (cached) return cached;
    const steps = new Map([[finding, 0]]);
    for (const [each, distance] of steps) {
      for (const cause of edges.get(each) ?? []) {
        if (!steps.has(cause)) steps.set(cause, distance + 1);
      }
    }
    cache.set(finding, steps);
    return steps;
  };
}

/** Findings that nothing explains, and one from each cycle that nothing outside explains. */
function rootsOf(
  findings: readonly TimedFinding[],
  upstream: ReturnType<typeof upstreamOf>,
): Set<TimedFinding> {
  const roots = new Set<TimedFinding>();
  for (const finding of findings) {
    const cycle = [...upstream(finding).keys()];
    if (cycle.some(each => roots.has(each) || !upstream(each).has(finding)))
      continue;
    cycle.sort(
      (a, b) =>
        Number(b.role === 'root') - Number(a.role === 'root') ||
        byLikelihood(a, b),
    );
    roots.add(cycle[0]);
  }
  return roots;
}

/** A fault that cannot date itself is at least as old as what it has broken. */
function datedBy(
  finding: TimedFinding,
  effects: readonly TimedFinding[],
): TimedFinding {
  const {
    undated,
    since = Infinity,
    dueAt,
    plannedUntil = -Infinity,
  } = finding;
  const onset = earliest(
    effects.map(each => (canRaise(each) ? each.since : undefined)),
  );
  if (!undated || onset === undefined || onset >= since) return finding;
  return {
    ...finding,
    since: onset,
    dueAt: Math.max(dueAt - (since - onset), plannedUntil),
  };
}

/** The cause of like findings that nothing else explains. It has the runbook of the likeliest. */
function sharedFault(
  { key, describe }: Likeness,
  findings: readonly TimedFinding[],
): TimedFinding {
  const victims = findings.toSorted(byLikelihood);
  const [first] = victims;
  const { kind, namespace, name } = first.object;
  return {
    ...first,
    ...describe(victims),
    fingerprint: `alike|${key}`,
    evidence: victims.slice(0, 10).flatMap(each => each.evidence.slice(0, 1)),
    since: earliest(victims.map(each => each.since)),
    plannedUntil: earliest(victims.map(each => each.plannedUntil ?? 0)),
    role: 'contributing',
    values: { kind: kind.toLowerCase(), namespace, name, ...first.values },
  };
}

/** Folds findings that share a cause into one tree. Every finding is in exactly one. */
export function correlate(
  findings: readonly TimedFinding[],
  relations: Relations,
): CausalTree[] {
  const edges = possibleCauses(findings, relations);
  const upstream = upstreamOf(edges);
  const roots = rootsOf(findings, upstream);

  const stepsToRoot = (finding: TimedFinding) =>
    [...upstream(finding)].find(([each]) => roots.has(each))?.[1] ?? Infinity;

  /** The likeliest cause outside the finding's own cycle, else the quickest way out of that. */
  function parentOf(finding: TimedFinding): TimedFinding | undefined {
    if (roots.has(finding)) return undefined;
    const causes = edges.get(finding) ?? [];
    return (
      causes.find(cause => !upstream(cause).has(finding)) ??
      causes.toSorted((a, b) => stepsToRoot(a) - stepsToRoot(b))[0]
    );
  }

  const children = Map.groupBy(findings, parentOf);
  const dated = (finding: TimedFinding) =>
    datedBy(finding, children.get(finding) ?? []);

  function treeOf(cause: TimedFinding): CausalTree {
    const members = [cause];
    const symptoms: CausalTree['symptoms'] = [];
    for (const parent of members) {
      for (const finding of (children.get(parent) ?? []).sort(byLikelihood)) {
        members.push(finding);
        symptoms.push({ finding: dated(finding), parent });
      }
    }
    return { cause: dated(cause), symptoms };
  }

  return groupsOf(roots, each => each.alike?.key ?? each).map(like => {
    const [first] = like;
    if (like.length === 1 || !first.alike) return treeOf(first);
    const cause = sharedFault(first.alike, like);
    children.set(cause, like);
    return treeOf(cause);
  });
}
