import { distinct } from '../../core/collections';
import { Condition } from '../../core/metadata';
import { changedAt } from '../../core/objects';
import { abridge, clip, plural, quote } from '../../core/prose';
import { MESSAGE_LIMIT, text } from '../../core/shape';
import { earliest, latest, SECOND, timeOf } from '../../core/time';
import { isBadCondition } from '../../model/conventions';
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

type Outcome = (typeof OUTCOMES)[number] & { expression: Expression };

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

/** A text that was cut or masked may have held what the expression looks for. */
function whyInDoubt(
  { paths }: Expression,
  { declared }: Item,
): string | undefined {
  const altered = declared?.altered?.find(field =>
    paths.some(path =>
      path.every((key, index) => key === '*' || key === field[index]),
    ),
  );
  return (
    altered &&
    `${altered.join('.')} is masked as a credential, or longer than ${MESSAGE_LIMIT} characters`
  );
}

/** Any one bad condition spoils `current`. The other expressions may take them all. */
function onsetOf(
  conditions: readonly Condition[],
  isOneEnough: boolean,
): number | undefined {
  const bad = isOneEnough ? conditions.filter(isBadCondition) : [];
  return earliest(bad.map(changedAt)) ?? latest(conditions.map(changedAt));
}

function toMatch(item: Item, { expression, fault, when }: Outcome): Match {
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
  return {
    item,
    fault,
    detail: ` (${abridge(facts.join('; ') || source, 240)})${message ? `: ${quote(message, 360)}` : '.'}`,
    message,
    conditions,
    values,
    since: isDated ? onsetOf(conditions, !when) : undefined,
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
      for (const outcome of outcomes) {
        const { key, when, expression } = outcome;
        const {
          value,
          error = 'it gives neither true nor false',
          cost = 0,
        } = spent > TOTAL_COST_LIMIT
          ? { error: 'the objects before it used up the cost limit' }
          : expression.evaluate(item.declared, now);
        spent += cost;
        if (value === when) return toMatch(item, outcome);
        const why =
          typeof value === 'boolean' ? whyInDoubt(expression, item) : error;
        if (why)
          failure ??= {
            item,
            fault: `cannot be judged by ${rule.id}`,
            detail: `, whose expression “${key}” fails on it: ${clip(why, 300)}.`,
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
    judged(items, now) {
      const failures = match(items, now).filter(each => each.unjudged);
      const unjudged = new Set(failures.map(each => each.item));
      return items.filter(item => !unjudged.has(item));
    },
    whyUnchecked(items, now) {
      const count = match(items, now).filter(each => each.unjudged).length;
      return count
        ? `An expression fails on ${plural(count, `${rule.kind} object`)}, so their health is unknown. An info incident for each has the error. Guard a field that may be missing with has().`
        : undefined;
    },
  };
}
