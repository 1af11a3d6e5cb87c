import { ClusterView } from '../core/ClusterView';
import { describeLabels, hasLabels } from '../core/objects';
import { listed } from '../core/prose';
import { Node } from './kinds/core';
import { Workload } from './ownership';
import { untolerated } from './untolerated';

/** What keeps a DaemonSet off a node, as far as its template tells: "does not tolerate the taint x". */
export function whyNotOnNode(
  state: ClusterView,
  daemonSet: Workload,
  name: string,
): string | undefined {
  const { nodeSelector } = daemonSet.spec.template.spec;
  const node = state.get(Node, name).object;
  if (node && !hasLabels(node.metadata.labels, nodeSelector))
    return `asks for nodes labelled ${describeLabels(nodeSelector)}`;
  const taints = untolerated(state, daemonSet, name);
  return taints.length
    ? `does not tolerate the taint ${listed(taints)}`
    : undefined;
}
