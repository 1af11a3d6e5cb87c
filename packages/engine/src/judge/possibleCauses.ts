import { distinct } from '../core/collections';
import { canCause, Finding } from '../core/Finding';
import { ObjectRef, refKey } from '../core/refs';
import { bySeverity } from '../core/severity';
import { MINUTE } from '../core/time';
import { TimedFinding } from './runChecks';

/** The objects that an object needs in order to work. `unexplained` is the finding that is being traced, while it has no cause. */
export type Relations = (
  object: ObjectRef,
  unexplained?: TimedFinding,
) => readonly ObjectRef[];

/** Onsets are read off different clocks and time-outs, so they are only roughly in order. */
const ONSET_SLACK = 15 * MINUTE;

export function subjectsOf({ object, alsoAbout = [] }: Finding): ObjectRef[] {
  return [object, ...alsoAbout];
}

/** Of equally near causes, the worst and then the oldest is the likeliest. */
export function byLikelihood(a: TimedFinding, b: TimedFinding): number {
  return bySeverity(a, b) || (a.since ?? 0) - (b.since ?? 0);
}

function canExplain(cause: TimedFinding, effect: TimedFinding): boolean {
  if (cause === effect) return false;
  if (
    cause.onset !== 'exact' ||
    cause.since === undefined ||
    effect.since === undefined
  )
    return true;
  return cause.since <= effect.since + ONSET_SLACK;
}

function indexBy(
  findings: readonly TimedFinding[],
  objectsOf: (finding: TimedFinding) => readonly ObjectRef[],
): (key: string) => TimedFinding[] {
  const index = new Map<string, TimedFinding[]>();
  for (const finding of findings) {
    for (const key of objectsOf(finding).map(refKey)) {
      const entries = index.get(key) ?? [];
      entries.push(finding);
      index.set(key, entries);
    }
  }
  return key => index.get(key) ?? [];
}

/**
 * For each finding, the findings that could explain it, likeliest first. From
 * each object that it depends on, the search passes through healthy objects
 * and stops at the first ones with a fault.
 */
export function possibleCauses(
  findings: readonly TimedFinding[],
  relations: Relations,
): Map<TimedFinding, TimedFinding[]> {
  const about = indexBy(findings, each =>
    canCause(each) ? subjectsOf(each) : [],
  );
  const explaining = indexBy(findings, each => each.explains ?? []);

  function nearest(
    effect: TimedFinding,
    start: ObjectRef,
    explained: boolean,
  ): TimedFinding[] {
    const causes: TimedFinding[] = [];
    const seen = new Set<string>();
    for (let level = [start]; level.length;) {
      const found: TimedFinding[] = [];
      const next: ObjectRef[] = [];
      for (const object of level) {
        const key = refKey(object);
        if (seen.has(key)) continue;
        seen.add(key);
        const here = [...about(key), ...explaining(key)].filter(each =>
          canExplain(each, effect),
        );
        found.push(...here);
        // Two faults of one object would otherwise only explain each other.
        const isOwn = canCause(effect) && key === refKey(effect.object);
        if (!here.length || isOwn)
          relations(object, explained ? undefined : effect).forEach(each =>
            next.push(each),
          );
      }
      found.sort(byLikelihood).forEach(each => causes.push(each));
      level = next;
    }
    return causes;
  }

  function causesOf(effect: TimedFinding): TimedFinding[] {
    let causes = subjectsOf(effect)
      .map(refKey)
      .flatMap(explaining)
      .filter(each => canExplain(each, effect))
      .sort(byLikelihood);
    for (const object of effect.dependsOn ?? []) {
      // What explains nothing is in no cycle, so only its likeliest cause counts.
      if (causes.length && !canCause(effect) && !effect.explains) break;
      // One application's trouble is not worth more reading once it has a cause of the platform's.
      const explained =
        effect.severity === 'info' &&
        causes.some(each => each.severity !== 'info');
      causes = causes.concat(nearest(effect, object, explained));
    }
    return distinct(causes);
  }

  return new Map(findings.map(effect => [effect, causesOf(effect)]));
}
