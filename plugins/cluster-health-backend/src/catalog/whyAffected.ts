import { StoredIncident } from '../database/StoredIncident';
import { Placement } from './Placement';

/**
 * Why an incident affects an entity that is placed so on its cluster, if it does.
 * The sentence names only what the entity itself names, so the summary permission is enough for it.
 */
export function whyAffected(
  subject: string,
  { link, namespaces, operators }: Placement,
  {
    cluster,
    severity,
    impact,
  }: Pick<StoredIncident, 'cluster' | 'severity' | 'impact'>,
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
  if (impact.clusterWide) {
    return link === 'named'
      ? `${subject} runs on ${cluster}, and this incident can affect everything there.`
      : `This incident can affect everything on ${cluster}. ${subject} names no cluster, so it may run there.`;
  }
  return link === 'named' && !namespaces.length && !operators.length
    ? `${subject} runs on ${cluster}. It names no namespace or operator, so any incident there may affect it.`
    : undefined;
}
