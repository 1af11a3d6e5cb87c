import { conditionEvidence, evidence } from '../../core/evidence';
import { ExtraCheck, ExtraFinding, ObjectLister } from '../../core/ExtraCheck';
import { groupOf } from '../../core/Kind';
import { matchesPattern } from '../../core/matchesPattern';
import { clip } from '../../core/prose';
import { describeRef, ref } from '../../core/refs';
import { Template } from './Template';
import { conditionMatcher } from './conditionMatcher';
import { ConditionRule } from './ConditionRule';
import { assertCustom } from './customKind';
import { expressionMatcher } from './expressionMatcher';
import { Item, Match } from './Matcher';

/** Up to this many namespaces are each read alone, which takes no right to the others. */
const FEW_NAMESPACES = 5;

function isInScope(
  { namespaces }: ConditionRule,
  { metadata: { namespace = '' } }: Item,
): boolean {
  return (
    !namespaces || namespaces.some(each => matchesPattern(namespace, each))
  );
}

function itemsOf(rule: ConditionRule, state: ObjectLister): readonly Item[] {
  const { kind, namespaces } = rule;
  if (
    namespaces &&
    namespaces.length <= FEW_NAMESPACES &&
    !namespaces.join().includes('*')
  )
    return namespaces.flatMap(
      namespace => state.list(kind, { namespace }).items,
    );
  return state.list(kind).items.filter(item => isInScope(rule, item));
}

/**
 * A check on every object of a custom resource, by a condition or by CEL expressions.
 *
 * @public
 */
export function conditionCheck(rule: ConditionRule): ExtraCheck {
  assertCustom(rule);
  const { id, apiVersion, kind, plural, graceSeconds, severity } = rule;
  const matcher = rule.condition
    ? conditionMatcher(rule, rule.condition)
    : expressionMatcher(rule);
  const title = new Template(rule.title ?? '');
  const needs = (rule.dependsOn ?? []).map(each => ({
    ...each,
    name: new Template(each.name),
    namespace: new Template(each.namespace ?? '{{namespace}}'),
  }));
  const templates = [
    title,
    ...needs.flatMap(each => [each.name, each.namespace]),
  ];
  const fields = [...matcher.fields, ...templates.flatMap(each => each.paths)];

  function toFinding(match: Match, now: number): ExtraFinding {
    const { item, conditions = [], values = [], unjudged } = match;
    const { name, namespace } = item.metadata;
    const object = ref(kind, name, namespace, groupOf(apiVersion));
    const plain = `${describeRef(object)} ${match.fault}`;
    const explanation = plain + match.detail;
    const quoted = [
      ...values.map(each => evidence(object, each)),
      ...conditions.map(each => conditionEvidence(object, each)),
    ];
    return {
      object,
      severity: unjudged ? 'info' : severity,
      title: (!unjudged && clip(title.fill(item, now) ?? '', 200)) || plain,
      explanation,
      evidence: quoted.length ? quoted : [evidence(object, explanation)],
      since: match.since,
      message: match.message,
      dependsOn: (unjudged ? [] : needs).flatMap(each => {
        const target = each.name.fill(item, now);
        const group = each.apiVersion && groupOf(each.apiVersion);
        return target
          ? ref(each.kind, target, each.namespace.fill(item, now), group)
          : [];
      }),
    };
  }

  return {
    id,
    subject: 'workloads',
    graceSeconds,
    oneSeverity: severity === 'info',
    kinds: [{ apiVersion, kind, plural, fields }],
    run: (state, now) =>
      matcher
        .match(itemsOf(rule, state), now)
        .map(each => toFinding(each, now)),
    passesOver(items, now) {
      const inScope = items.filter(item => isInScope(rule, item));
      const judged = new Set(matcher.judged(inScope, now));
      return items.filter(item => !judged.has(item));
    },
    whyUnchecked: (state, now) =>
      matcher.whyUnchecked(itemsOf(rule, state), now),
  };
}
