import type { WatchedFinding } from '@cluster-health/backstage-plugin-cluster-health-common';
import { compareText } from '../core/collections';
import { canRaise } from '../core/Finding';
import { clip } from '../core/prose';
import { bySeverity } from '../core/severity';
import { isoTime } from '../core/time';
import { CausalTree } from './correlate';
import { TimedFinding } from './runChecks';
import { alarmsOf, membersOf } from './toDiagnosis';

const LIMIT = 20;

/** The worst finding that will raise the tree's first alarm if it lasts. */
export function pendingIn(tree: CausalTree, now: number): TimedFinding[] {
  const alerts = (each: TimedFinding) => each.severity !== 'info';
  if (alarmsOf(tree, now).some(alerts)) return [];
  const planned = now < (tree.cause.plannedUntil ?? 0);
  return membersOf(tree)
    .filter(each => alerts(each) && canRaise(each) && each.dueAt > now)
    .filter(each => !planned || each.severity === 'critical')
    .filter(each => now >= (each.plannedUntil ?? 0))
    .sort(bySeverity)
    .slice(0, 1);
}

/** The faults that are within their grace period, one for each cause. A planned operation is none. */
export function watchList(
  trees: readonly CausalTree[],
  now: number,
): WatchedFinding[] {
  return trees
    .flatMap(tree => pendingIn(tree, now))
    .sort(
      (a, b) => bySeverity(a, b) || compareText(a.fingerprint, b.fingerprint),
    )
    .slice(0, LIMIT)
    .map(({ object, check, title, meanwhile, since = now }) => ({
      object,
      check: check.id,
      // A title may say what is true only once the grace period is over.
      title: clip(meanwhile?.replace(/\.$/, '') ?? title, 200),
      since: isoTime(Math.min(since, now)),
    }));
}
