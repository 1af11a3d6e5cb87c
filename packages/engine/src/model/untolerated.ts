import { ClusterView } from '../core/ClusterView';
import { Node } from './kinds/core';
import { Workload } from './ownership';

/** The taints that keep a DaemonSet off a node. Its controller tolerates the taints of a node's conditions by itself. */
export function untolerated(
  state: ClusterView,
  daemonSet: Workload,
  node: string,
): string[] {
  return (state.get(Node, node).object?.spec.taints ?? [])
    .filter(
      ({ key, effect }) =>
        effect !== 'PreferNoSchedule' &&
        !key?.startsWith('node.kubernetes.io/'),
    )
    .filter(
      taint =>
        !daemonSet.spec.template.spec.tolerations.some(
          ({ key, operator, value = '', effect }) =>
            (!effect || effect === taint.effect) &&
            (!key || key === taint.key) &&
            (operator === 'Exists' || value === (taint.value ?? '')),
        ),
    )
    .map(
      ({ key, value, effect }) => `${key}${value ? `=${value}` : ''}:${effect}`,
    );
}
