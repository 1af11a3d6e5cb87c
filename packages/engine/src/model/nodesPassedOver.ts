import { ClusterView } from '../core/ClusterView';
import { hasLabels } from '../core/objects';
import { ObjectRef, ref, refOf } from '../core/refs';
import { TextMap } from '../core/shape';
import { Node } from './kinds/core';
import { reportedNodes } from './reportedNodes';

function withheldNodes(state: ClusterView): Node[] {
  return state
    .known(Node)
    .filter(
      ({ spec }) =>
        spec.unschedulable ||
        spec.taints.some(taint => taint.key?.startsWith('node.kubernetes.io/')),
    );
}

/** Nodes that would do for a pod, and that the scheduler passed over for being down or cordoned. */
export function nodesPassedOver(
  state: ClusterView,
  refusal: string,
  nodeSelector: TextMap = {},
): ObjectRef[] {
  const reported = /node\.kubernetes\.io\/|unschedulable/.test(refusal)
    ? state.memo(reportedNodes)
    : [];
  return state
    .memo(withheldNodes)
    .filter(({ metadata }) => hasLabels(metadata.labels, nodeSelector))
    .filter(
      ({ spec }) =>
        (spec.unschedulable && refusal.includes('unschedulable')) ||
        spec.taints.some(
          ({ key = '' }) =>
            key.startsWith('node.kubernetes.io/') &&
            (refusal.includes(key) || refusal.includes('taint(s)')),
        ),
    )
    .slice(0, 20)
    .map(refOf)
    .concat(reported.map(each => ref(Node, each.name)));
}
