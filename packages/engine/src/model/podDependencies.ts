import { ClusterView } from '../core/ClusterView';
import { ObjectRef, ref, refOf } from '../core/refs';
import { Node } from './kinds/core';
import { Pod } from './kinds/workloads';
import { mentionedIn } from './mentionedIn';
import { nodeOutages } from './nodeOutage';
import { lastWordsOf, PodTrouble } from './podTrouble';
import { reportedNodes } from './reportedNodes';
import { KUBELET_SERVING, nodeOfRequest, openRequests } from './requestChains';
import { warningsAbout } from './warnings';

/** The pods on a node's own network, of which one sets up the others' sandboxes. */
export function possibleNetworkPlugins(
  state: ClusterView,
  node: string,
): ObjectRef[] {
  return state
    .list(Pod, { node })
    .items.filter(pod => pod.spec.hostNetwork)
    .map(refOf);
}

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
  const outage = state.memo(nodeOutages).get(nodeName);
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
    warningsAbout(state, pod, /^FailedCreatePodSandBox$/).length > 0;
  return [
    ...((outage && !mayBeNetworkPlugin) ||
    (reported && !(hostNetwork && container))
      ? [ref(Node, nodeName)]
      : []),
    ...mentionedIn(state, lastWords),
    ...(noSandbox ? possibleNetworkPlugins(state, nodeName) : []),
    ...awaited.slice(0, 10).map(refOf),
  ];
}
