import { ClusterView } from '../core/ClusterView';
import { compareText, distinct } from '../core/collections';
import { minorVersion } from '../core/minorVersion';
import { Node } from './kinds/core';
import { Pod } from './kinds/workloads';
import { isControlPlaneNode } from './nodeOutage';

/** On a control-plane node, kubeadm upgrades the API server's pod before the kubelet. */
function podVersions(state: ClusterView): (string | undefined)[] {
  return state
    .unsorted(Pod, 'kube-system')
    .filter(each => each.metadata.labels.component === 'kube-apiserver')
    .flatMap(each => each.spec.containers)
    .map(({ image }) => /\/kube-apiserver:(v[\d.]+)$/.exec(image ?? '')?.[1]);
}

/** The API server's. A file does not tell it, so there it is the newest of its pods and the kubelets, on the control plane if that has nodes. */
export function kubernetesVersion(state: ClusterView): string | undefined {
  if (state.probes.version) return state.probes.version;
  const nodes = state.unsorted(Node);
  const own = nodes.filter(isControlPlaneNode);
  const kubelets = (own.length ? own : nodes).map(
    each => each.status.nodeInfo.kubeletVersion,
  );
  return distinct([...kubelets, ...podVersions(state)])
    .filter(minorVersion)
    .sort(
      (a, b) =>
        (minorVersion(b) ?? 0) - (minorVersion(a) ?? 0) || compareText(b, a),
    )[0];
}
