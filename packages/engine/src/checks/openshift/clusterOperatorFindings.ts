import type { ObjectRef } from '@cluster-health/backstage-plugin-cluster-health-common';
import { ClusterView } from '../../state/ClusterView';
import { ObjectOf } from '../../state/kinds';
import { changedAt, conditionOf } from '../../state/objects';
import { ref, refOf } from '../../state/refs';
import { Condition } from '../../state/shapes/common';
import { distinct } from '../../util/collections';
import { quote } from '../../util/prose';
import { Finding } from '../Check';
import { conditionEvidence } from '../evidence';
import { downNodesIn, mentionedIn } from '../mentionedIn';
import { olmNamespaces } from '../olm/olmItself';

type ClusterOperator = ObjectOf<'ClusterOperator'>;

/** Operators that fail when another does, as their health checks go through it. */
const NEEDS: Record<string, string[] | undefined> = {
  authentication: ['ingress'],
  console: ['ingress', 'authentication'],
};

/** Namespaces that many operators list without running in them. */
const SHARED =
  /^(kube-.*|default|openshift|openshift-config.*|openshift-infra)$/;
const NAMESPACES_READ = 3;

function ownPods(
  state: ClusterView,
  { metadata, status }: ClusterOperator,
): ObjectRef[] {
  const related = status.relatedObjects
    .map(each => each.name)
    .filter(name => !SHARED.test(name ?? ''));
  return distinct([`openshift-${metadata.name}`, ...related])
    .filter(
      namespace =>
        state.get('Namespace', namespace).state !== 'missing' ||
        state.known('Pod', namespace).length,
    )
    .slice(0, NAMESPACES_READ)
    .flatMap(namespace => state.list('Pod', { namespace }).items.map(refOf));
}

function dependencies(
  state: ClusterView,
  operator: ClusterOperator,
  { reason, message }: Condition,
  now: number,
): ObjectRef[] {
  const { name } = operator.metadata;
  if (reason === 'InvalidConfiguration') return [];
  const needs = Object.hasOwn(NEEDS, name) ? NEEDS[name] : undefined;
  return [
    ...downNodesIn(state, message, now),
    ...mentionedIn(state, message),
    ...(name.endsWith('-packageserver')
      ? state
          .memo(olmNamespaces)
          .map(namespace =>
            ref('ClusterServiceVersion', 'packageserver', namespace),
          )
      : []),
    ...(needs ?? []).map(each => ref('ClusterOperator', each)),
    ...(name === 'machine-config'
      ? state.known('MachineConfigPool').map(refOf)
      : []),
    ...ownPods(state, operator),
  ];
}

/** One finding for each ClusterOperator with the condition `type` at `status`. */
export function clusterOperatorFindings(
  state: ClusterView,
  now: number,
  [type, status]: [string, 'True' | 'False'],
  { fault, severity }: { fault: string; severity: Finding['severity'] },
): Finding[] {
  return state.known('ClusterOperator').flatMap(operator => {
    const condition = conditionOf(operator, type, status);
    if (!condition) return [];
    const object = refOf(operator);
    const title = `ClusterOperator ${object.name} is ${fault}`;
    return {
      object,
      severity,
      title,
      effect: title,
      explanation: `${title} (${condition.reason}): ${quote(condition.message, 480)}`,
      evidence: [conditionEvidence(object, condition)],
      since: changedAt(condition),
      // Degraded beside Unavailable is the same fault.
      dependsOn: [
        ...(type === 'Degraded' ? [object] : []),
        ...dependencies(state, operator, condition, now),
      ],
    };
  });
}
