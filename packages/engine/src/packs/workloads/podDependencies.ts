import { ClusterView } from '../../core/ClusterView';
import { ObjectRef, ref, refsOf } from '../../core/refs';
import {
  KUBELET_SERVING,
  nodeOfRequest,
  openRequests,
} from '../../model/certificateRequests';
import { Node } from '../../model/kinds/core';
import { mentionedIn } from '../../model/mentionedIn';
import { outageOn } from '../../model/nodeOutage';
import { possibleNetworkPlugins } from '../../model/podNetwork';
import {
  lastWordsOf,
  PodTrouble,
  sandboxFailure,
} from '../../model/podTrouble';
import { reportedNodes } from '../../model/reportedNodes';

/** What a pod that was placed on a node may be waiting for. */
export function podDependencies(
  state: ClusterView,
  { pod, container }: PodTrouble,
): ObjectRef[] {
  const {
    nodeName = '',
    hostNetwork,
    serviceAccountName,
    containers,
  } = pod.spec;
  const outage = outageOn(state, nodeName);
  const reported = state
    .memo(reportedNodes)
    .some(each => each.name === nodeName);
  // The network plugin runs on the host's network: there, its pod is why the node is not ready.
  const mayBeNetworkPlugin = hostNetwork && outage?.noNetwork && !outage.silent;
  const lastWords = lastWordsOf(pod, container);
  const needsNodeCertificate =
    mayBeNetworkPlugin || /certificate/i.test(lastWords ?? '');
  const scrapesKubelets = containers.some(each =>
    each.image?.includes('metrics-server'),
  );
  const account = `system:serviceaccount:${pod.metadata.namespace}:${serviceAccountName}`;

  const awaited = state.memo(openRequests).filter(request => {
    if (request.spec.username === account) return true;
    if (request.spec.signerName === KUBELET_SERVING) return scrapesKubelets;
    return needsNodeCertificate && nodeOfRequest(request) === nodeName;
  });
  const noSandbox =
    pod.status.phase === 'Pending' &&
    !hostNetwork &&
    sandboxFailure(state, pod);
  const nodeAtFault =
    (outage && !mayBeNetworkPlugin) ||
    (reported && !(hostNetwork && container));
  return refsOf(
    nodeAtFault && ref(Node, nodeName),
    mentionedIn(state, lastWords),
    noSandbox && possibleNetworkPlugins(state, nodeName),
    awaited.slice(0, 10),
  );
}
