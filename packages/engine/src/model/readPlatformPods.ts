import { ClusterView } from '../core/ClusterView';
import { refOf } from '../core/refs';
import { Node } from './kinds/core';
import { DaemonSet, Deployment, Pod, StatefulSet } from './kinds/workloads';
import { nodeOutages } from './nodeOutage';
import { isShortOfPods, podsOf, wantedReplicas, Workload } from './ownership';
import { closelyWatchedNamespaces, isPlatformWorkload } from './platform';

/** A DaemonSet with more pods than this is sampled, since no selector picks those that are not ready. */
const WHOLE_UP_TO = 500;
const SAMPLE = { nodes: 10, fromShare: 0.1 };

function readDaemonPods(state: ClusterView, daemonSet: Workload): void {
  const { metadata, spec, status } = daemonSet;
  const wanted = wantedReplicas(daemonSet);
  const missing = wanted - (status.numberReady ?? 0);
  const outages = state.memo(nodeOutages);
  // A node that is down leaves every DaemonSet short, which is not worth reading all their pods for.
  if (missing <= outages.size && wanted > SAMPLE.nodes) return;
  if (wanted <= WHOLE_UP_TO) {
    podsOf(state, daemonSet);
  } else if (missing >= SAMPLE.fromShare * wanted) {
    const nodes = state
      .known(Node)
      .map(each => each.metadata.name)
      .filter(name => !outages.has(name));
    const step = Math.ceil(nodes.length / SAMPLE.nodes);
    for (const node of nodes.filter((_, index) => index % step === 0)) {
      const labels = spec.selector.matchLabels;
      state.list(Pod, { namespace: metadata.namespace, labels, node });
    }
  }
}

/** Asks a live source for the platform's workloads, and for the pods of those that are short of them. */
export function readPlatformPods(state: ClusterView): void {
  const replicated = closelyWatchedNamespaces(state).flatMap(namespace => [
    ...state.list(Deployment, { namespace }).items,
    ...state.list(StatefulSet, { namespace }).items,
  ]);
  // There are few, and network and storage drivers keep theirs in namespaces of their own.
  const daemonSets = state.list(DaemonSet).items;
  for (const each of replicated.filter(isShortOfPods)) podsOf(state, each);
  for (const each of daemonSets.filter(isShortOfPods)) {
    if (isPlatformWorkload(state, refOf(each), each.spec.template))
      readDaemonPods(state, each);
  }
}
