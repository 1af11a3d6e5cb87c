import { conditionEvidence } from './evidence';
import { Finding } from './Finding';
import { KubeObject } from './Kind';
import { Condition } from './metadata';
import { changedAt } from './objects';
import { quote } from './prose';
import { refOf } from './refs';

/** A warning that rests on one bad condition: it quotes that, and began when that did. */
export function conditionFinding(
  object: KubeObject,
  condition: Condition,
  title: string,
): Finding {
  const { type, status, reason = `${type}=${status}`, message } = condition;
  return {
    object: refOf(object),
    severity: 'warning',
    title,
    explanation: `${title} (${reason}): ${quote(message, 480)}`,
    evidence: [conditionEvidence(object, condition)],
    since: changedAt(condition),
  };
}
