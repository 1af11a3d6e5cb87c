import type { Severity } from '@cluster-health/backstage-plugin-cluster-health-common';
import { ClusterView } from '../state/ClusterView';
import { CustomResource, registerKind } from '../state/customKinds';
import { groupOf } from '../state/kinds';
import { changedAt, conditionOf } from '../state/objects';
import { describeRef, ref } from '../state/refs';
import { conditions } from '../state/shapes/common';
import { fields } from '../state/shapes/shape';
import { quote } from '../util/prose';
import { Check, Finding } from './Check';
import { ExtraCheck, ObjectLister } from './ExtraCheck';
import { conditionEvidence } from './evidence';
import { mentionedIn } from './mentionedIn';
import { whyRuleCannotMatch } from './whyRuleCannotMatch';

/** @public */
export interface ConditionRule extends CustomResource {
  id: string;
  /** The condition's type, and the status of it that is a fault. */
  condition: string;
  status: 'True' | 'False' | 'Unknown';
  graceSeconds: number;
  severity: Severity;
}

const withConditions = fields({ status: fields({ conditions }) });

/**
 * A check on one condition of every object of a custom resource.
 *
 * @public
 */
export function conditionCheck(rule: ConditionRule): ExtraCheck {
  const { id, graceSeconds, severity, condition: type, status } = rule;
  const key = registerKind(rule);
  const group = groupOf(rule.apiVersion);

  function run(state: ObjectLister): Finding[] {
    // Only the engine's own view knows the kind's key, and the objects that a message may name.
    const view = state instanceof ClusterView ? state : undefined;
    return state.list(view ? key : rule.kind).items.flatMap(resource => {
      const condition = conditionOf(withConditions(resource), type, status);
      if (!condition) return [];
      const { name, namespace } = resource.metadata;
      const object = ref(rule.kind, name, namespace, group);
      const title = `${describeRef(object)} reports ${type}=${status}`;
      return {
        object,
        severity,
        title,
        explanation: `${title}${condition.reason ? ` (${condition.reason})` : ''}: ${quote(condition.message, 480)}`,
        evidence: [conditionEvidence(object, condition)],
        since: changedAt(condition),
        dependsOn: view && mentionedIn(view, condition.message),
      };
    });
  }

  const check: Check & ExtraCheck = {
    id,
    subject: 'workloads',
    graceSeconds,
    oneSeverity: true,
    run,
    whyUnchecked: state => whyRuleCannotMatch(state, rule, key),
  };
  return check;
}
