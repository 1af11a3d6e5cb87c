import { Likeness } from '../core/Finding';
import { earliest } from '../core/time';
import { byLikelihood } from './possibleCauses';
import { TimedFinding } from './runChecks';

/** The cause of like findings that nothing else explains. It has the runbook of the likeliest. */
export function sharedFault(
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
