import { distinct } from '../../core/collections';
import { changedAt } from '../../core/objects';
import { abridge, clip, plural, quote } from '../../core/prose';
import { text } from '../../core/shape';
import { SECOND, timeOf } from '../../core/time';
import { Expression } from './Expression';
import { ConditionRule } from './ConditionRule';
import { withStatus } from './customKind';
import { Path } from './declaredFields';
import { Item, Match, Matcher } from './Matcher';

/** In the order in which Flux tries them. */
const OUTCOMES = [
  { key: 'inProgress', when: true, fault: 'is still in progress' },
  { key: 'failed', when: true, fault: 'has failed' },
  { key: 'current', when: false, fault: 'is not healthy' },
] as const;

/** Of one rule on all of a cluster's objects, since every other cluster waits meanwhile. */
const TOTAL_COST_LIMIT = 1_000_000;
const MESSAGE = ['status', 'message'];

const isOfConditions = (path: Path) => path[1] === 'conditions';

/** "status.phase: Failed", for each field that the expression reads. */
function valuesOf({ paths }: Expression, { declared }: Item): string[] {
  const lines = paths
    .filter(path => path.at(-1) !== '' && !isOfConditions(path))
    .flatMap(path => {
      const found = path.reduce<unknown[]>(
        (values, key) => values.flatMap(each => Object(each)[key] ?? []),
        [declared?.fields],
      );
      const shown = found.map(each => text(each) ?? JSON.stringify(each));
      return shown.length
        ? clip(`${path.join('.')}: ${shown.join(', ')}`, 300)
        : [];
    });
  return distinct(lines);
}

function toMatch(item: Item, expression: Expression, fault: string): Match {
  const { source, paths } = expression;
  const conditions = withStatus({
    status: item.status,
  }).status.conditions.filter(({ type }) =>
    [`'${type}'`, `"${type}"`].some(each => source.includes(each)),
  );
  const values = valuesOf(expression, item);
  const message =
    text(Object(item.declared?.fields.status).message) ||
    conditions.find(each => each.message)?.message;
  const facts = [
    ...values,
    ...conditions.map(({ type, status }) => `${type}=${status}`),
  ];
  // Conditions date a fault only if nothing else has a say in it.
  const isDated = paths.every(
    path => path.at(-1) === '' || isOfConditions(path),
  );
  const times = isDated ? distinct(conditions.map(changedAt)) : [];
  return {
    item,
    fault,
    detail: ` (${abridge(facts.join('; ') || source, 240)})${message ? `: ${quote(message, 360)}` : '.'}`,
    message,
    conditions,
    values,
    since: times.length ? Math.max(...times) : undefined,
  };
}

export function expressionMatcher(rule: ConditionRule): Matcher {
  const outcomes = OUTCOMES.flatMap(each => {
    const source = rule[each.key];
    return source ? { ...each, expression: new Expression(source) } : [];
  });
  if (!outcomes.length)
    throw new Error(`The rule ${rule.id} has no condition and no expression`);

  function match(items: readonly Item[], now: number): Match[] {
    let spent = 0;
    function judge(item: Item): Match | undefined {
      let failure: Match | undefined;
      for (const { key, when, fault, expression } of outcomes) {
        const {
          value,
          error = 'it gives neither true nor false',
          cost = 0,
        } = spent > TOTAL_COST_LIMIT
          ? { error: 'the objects before it used up the cost limit' }
          : expression.evaluate(item.declared, now);
        spent += cost;
        if (value === when) return toMatch(item, expression, fault);
        if (typeof value !== 'boolean')
          failure ??= {
            item,
            fault: `cannot be judged by ${rule.id}`,
            detail: `, whose expression “${key}” fails on it: ${clip(error, 300)}.`,
            unjudged: true,
          };
      }
      return failure;
    }
    return items
      .flatMap(item => judge(item) ?? [])
      .map(found => {
        // No fault is older than its object.
        const created = timeOf(found.item.metadata.creationTimestamp) ?? 0;
        const isNew = now - created < rule.graceSeconds * SECOND;
        return isNew ? { ...found, since: found.since ?? created } : found;
      });
  }

  return {
    fields: [MESSAGE, ...outcomes.flatMap(each => each.expression.paths)],
    match,
    whyUnchecked(items, now) {
      const count = match(items, now).filter(each => each.unjudged).length;
      return count
        ? `An expression fails on ${plural(count, `${rule.kind} object`)}, so their health is unknown. An info incident for each has the error. Guard a field that may be missing with has().`
        : undefined;
    },
  };
}
