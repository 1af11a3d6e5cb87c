import { distinct } from '../../core/collections';
import { changedAt } from '../../core/objects';
import { listed, quote } from '../../core/prose';
import { ConditionRule } from './ConditionRule';
import { withStatus } from './customKind';
import { Item, Matcher } from './Matcher';
import { misspelling } from './misspelling';

function conditionsOf({ status }: Item) {
  return withStatus({ status }).status.conditions;
}

export function conditionMatcher(rule: ConditionRule, type: string): Matcher {
  const faulty = rule.status ? [rule.status] : ['False', 'Unknown'];
  // A condition whose True is the fault, such as Stalled, is often left out while all is well.
  const mayBeLeftOut = rule.status === 'True';
  return {
    fields: [],
    match: items =>
      items.flatMap(item => {
        const condition = conditionsOf(item).find(
          each => each.type === type && faulty.includes(each.status ?? ''),
        );
        if (!condition) return [];
        const { status, reason, message } = condition;
        return {
          item,
          fault: `reports ${type}=${status}`,
          detail: `${reason ? ` (${reason})` : ''}: ${quote(message, 480)}`,
          message,
          conditions: [condition],
          since: changedAt(condition),
        };
      }),
    judged: items =>
      items.filter(
        item =>
          mayBeLeftOut || conditionsOf(item).some(each => each.type === type),
      ),
    whyUnchecked(items) {
      const types = distinct(
        items.flatMap(conditionsOf).map(each => each.type),
      ).sort();
      if (!types.length || types.includes(type)) return undefined;
      if (mayBeLeftOut && !misspelling(type, types)) return undefined;
      return `No ${rule.kind} has a condition “${type}”; they have ${listed(types, 6)}. Correct the rule in resourceChecks, or turn it off for this cluster.`;
    },
  };
}
