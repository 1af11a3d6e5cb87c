import { NamespaceSet } from '@cluster-health/engine';
import { StoredIncident } from '../database/StoredIncident';
import { Placement } from './Placement';

type Reaching = Pick<StoredIncident, 'cluster' | 'severity' | 'impact'>;

function holds(set: NamespaceSet, namespace: string): boolean {
  return (
    set.namespaces.includes(namespace) ||
    (set.clusterWide && !set.except?.includes(namespace))
  );
}

/**
 * Why an incident affects an entity that is placed so on its cluster, if it does.
 * The sentence names only what the entity itself names, so the summary permission is enough for it.
 */
export function whyAffected(
  subject: string,
  { link, namespaces, operators }: Placement,
  { cluster, severity, impact }: Reaching,
): string | undefined {
  if (link === 'self') return `${subject} stands for the cluster ${cluster}.`;

  const operator = operators.find(each => impact.operators.includes(each));
  if (operator) {
    return `${subject} relies on the operator ${operator}, which this incident affects on ${cluster}.`;
  }
  const namespace = namespaces.find(each => impact.namespaces.includes(each));
  if (namespace) {
    return `${subject} runs in the namespace ${namespace}, which this incident affects on ${cluster}.`;
  }
  if (severity === 'info') return undefined;
  const spared =
    namespaces.length > 0 && !namespaces.some(each => holds(impact, each));
  if (impact.clusterWide && !spared) {
    const all = impact.except ? 'nearly everything' : 'everything';
    return link === 'named'
      ? `${subject} runs on ${cluster}, and this incident can affect ${all} there.`
      : `This incident can affect ${all} on ${cluster}. ${subject} names no cluster, so it may run there.`;
  }
  return link === 'named' && !namespaces.length && !operators.length
    ? `${subject} runs on ${cluster}. It names no namespace or operator, so any incident there may affect it.`
    : undefined;
}

/** Why an incident that is not known to affect an entity cannot be ruled out either, if so. */
export function whyInDoubt(
  subject: string,
  { namespaces }: Placement,
  { cluster, severity, impact }: Reaching,
): string | undefined {
  if (severity === 'info') return undefined;
  const { possibly } = impact;
  if (!namespaces.length) {
    return possibly || impact.namespaces.length
      ? `This incident affects some namespaces on ${cluster}. ${subject} names no namespace, so it may be in one of them.`
      : undefined;
  }
  const namespace = possibly && namespaces.find(each => holds(possibly, each));
  return (
    namespace &&
    `This incident on ${cluster} affects only some workloads. It is not known whether those in the namespace ${namespace} are among them.`
  );
}
