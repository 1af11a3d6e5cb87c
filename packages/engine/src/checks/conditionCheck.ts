import type { Severity } from '@cluster-health/backstage-plugin-cluster-health-common';
import { ClusterView } from '../state/ClusterView';
import { CustomResource, registerKind } from '../state/customKinds';
import { groupOf } from '../state/kinds';
import { changedAt, conditionOf } from '../state/objects';
import { describeRef, ref } from '../state/refs';
import { quote } from '../util/prose';
import { Finding } from './Check';
import { ExtraCheck } from './ExtraCheck';
import { conditionEvidence } from './evidence';
import { mentionedIn } from './mentionedIn';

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
  const kind = registerKind(rule);
  return {
    id,
    subject: 'workloads',
    graceSeconds,
    run: (state: ClusterView) =>
      state.list(kind).items.flatMap((resource): Finding[] => {
        const condition = conditionOf(resource, type, status);
        if (!condition) return [];
        const { name, namespace } = resource.metadata;
        const object = ref(
          rule.kind,
          name,
          namespace,
          groupOf(rule.apiVersion),
        );
        const title = `${describeRef(object)} reports ${type}=${status}`;
        return [
          {
            object,
            severity,
            title,
            explanation: `${title}${condition.reason ? ` (${condition.reason})` : ''}: ${quote(condition.message, 480)}`,
            evidence: [conditionEvidence(object, condition)],
            since: changedAt(condition),
            dependsOn: mentionedIn(state, condition.message),
          },
        ];
      }),
  };
}
