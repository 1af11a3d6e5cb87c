import { BlockerCheck } from '../../core/BlockerCheck';
import { groupsOf, uniqueBy } from '../../core/collections';
import { conditionOf } from '../../core/objects';
import { quote } from '../../core/prose';
import { describeRef, refOf } from '../../core/refs';
import { PodDisruptionBudget as Budget } from '../../model/kinds/workloads';
import { whyUnseen } from '../../model/whyUnseen';

function hasPods({ status }: Budget): boolean {
  return Boolean(status.expectedPods || status.currentHealthy);
}

/** The eviction API refuses a pod that has two budgets. Pods are not read, so one selector must include the other. */
function overlapFinder(
  budgets: readonly Budget[],
): (budget: Budget) => Budget | undefined {
  const keysOf = ({ spec }: Budget) =>
    Object.keys(spec.selector?.matchLabels ?? {}).sort();
  const labelsOf = ({ spec }: Budget, keys: string[]) =>
    keys.map(key => `${key}=${spec.selector?.matchLabels[key] ?? '?'}`).join();
  const plain = budgets.filter(
    ({ spec }) => spec.selector?.matchExpressions.length === 0,
  );
  const byLabels = Map.groupBy(plain, each => labelsOf(each, keysOf(each)));
  const keySets = uniqueBy(plain.map(keysOf), keys => keys.join());
  return budget =>
    keySets
      .flatMap(keys => byLabels.get(labelsOf(budget, keys))?.slice(0, 2) ?? [])
      .find(other => other !== budget);
}

function whySpent(budget: Budget): string | undefined {
  const { currentHealthy = 0, desiredHealthy = 0 } = budget.status;
  if (budget.status.disruptionsAllowed !== 0) return undefined;
  // The controller then leaves the counts as they were, which may be zero.
  const refusal = conditionOf(budget, 'DisruptionAllowed', 'False');
  if (refusal?.reason === 'SyncFailed')
    return `its controller fails with ${quote(refusal.message)}`;
  // One policy lets the pods go that are not ready.
  const holdsPods =
    budget.spec.unhealthyPodEvictionPolicy === 'AlwaysAllow'
      ? currentHealthy > 0
      : hasPods(budget);
  return holdsPods
    ? `${currentHealthy} healthy, ${desiredHealthy} required`
    : undefined;
}

export const budgetAllowsNoEviction: BlockerCheck = {
  id: 'budget-allows-no-eviction',
  finds:
    'A PodDisruptionBudget has pods and allows none to be evicted, or another budget selects them all too.',
  *run(state) {
    yield* whyUnseen(state, Budget);
    const all = state.known(Budget);
    for (const budgets of groupsOf(all, each => each.metadata.namespace)) {
      const overlapOf = overlapFinder(budgets);
      for (const budget of budgets) {
        const other = hasPods(budget) && overlapOf(budget);
        const why = other
          ? `budget ${other.metadata.name} selects the same pods`
          : whySpent(budget);
        if (!why) continue;
        yield {
          object: refOf(budget),
          message: `${describeRef(budget)} allows no eviction (${why}), so the nodes of its pods cannot be drained.`,
        };
      }
    }
  },
};
