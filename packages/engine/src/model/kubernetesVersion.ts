import { ClusterView } from '../core/ClusterView';
import { compareText, distinct } from '../core/collections';
import { minorVersion } from '../core/minorVersion';
import { Node } from './kinds/core';
import { isControlPlaneNode } from './nodeOutage';

/** The API server's. A file does not tell it, so there it is the newest kubelet's, on the control plane if that has nodes. */
export function kubernetesVersion(state: ClusterView): string | undefined {
  if (state.probes.version) return state.probes.version;
  const nodes = state.unsorted(Node);
  const own = nodes.filter(isControlPlaneNode);
  return distinct(
    (own.length ? own : nodes).map(each => each.status.nodeInfo.kubeletVersion),
  )
    .filter(minorVersion)
    .sort(
      (a, b) =>
        (minorVersion(b) ?? 0) - (minorVersion(a) ?? 0) || compareText(b, a),
    )[0];
}
