import type { Severity } from '@cluster-health/backstage-plugin-cluster-health-common';
import { conditionEvidence } from '../core/evidence';
import { ExtraCheck } from '../core/ExtraCheck';
import { changedAt, conditionOf } from '../core/objects';
import { quote } from '../core/prose';
import { describeRef, ref } from '../core/refs';
import { mentionedIn } from '../model/mentionedIn';
import { builtIn } from '../packs';
import { customKind, CustomResource, withConditions } from './customKind';
import { PackedCheck } from './registryFor';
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

/**
 * A check on one condition of every object of a custom resource.
 *
 * @public
 */
export function conditionCheck(rule: ConditionRule): ExtraCheck {
  const { id, graceSeconds, severity, condition: type, status } = rule;
  const custom = { ...customKind(rule), asConfigured: true };
  const kind = builtIn.find(custom.kind, custom.apiVersion) ?? custom;

  const check: PackedCheck = {
    id,
    subject: 'workloads',
    graceSeconds,
    oneSeverity: true,
    readsKind: kind,
    whyUnchecked: state => whyRuleCannotMatch(state, rule, kind),
    run(lister) {
      // Only the engine's own view knows the kind's group, and the objects that a message may name.
      const { view } = lister;
      const { items } = view ? view.list(kind) : lister.list(rule.kind);
      return items.flatMap(resource => {
        const condition = conditionOf(withConditions(resource), type, status);
        if (!condition) return [];
        const { name, namespace } = resource.metadata;
        const object = ref(rule.kind, name, namespace, kind.group);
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
    },
  };
  return check;
}
