import { ClusterView, Listing } from '../core/ClusterView';
import { uniqueBy } from '../core/collections';
import { ObjectRef, refKey, refOf } from '../core/refs';
import { componentWorkloads } from './components';
import { Node } from './kinds/core';
import { DaemonSet, Deployment, Pod, StatefulSet } from './kinds/workloads';
import { isNodeDown, nodeOutages } from './nodeOutage';
import {
  isShortOfPods,
  podsOf,
  wantedReplicas,
  Workload,
  workloadNameOfPod,
} from './ownership';
import {
  closelyWatchedNamespaces,
  isPlatformNamespace,
  isPlatformWorkload,
} from './platform';
import { WARNINGS_WORTH_A_LOOK } from './warnings';
import { runningSeries } from './warningSeries';

/** A DaemonSet with more pods than this is sampled, since no selector picks those that are not ready. */
const WHOLE_UP_TO = 500;
const SAMPLE = { nodes: 10, fromShare: 0.1 };

function readDaemonPods(state: ClusterView, daemonSet: Workload): void {
  const { metadata, spec, status } = daemonSet;
  const wanted = wantedReplicas(daemonSet);
  const missing = wanted - (status.numberReady ?? 0);
  const outages = state.memo(nodeOutages);
  // A node that is down leaves every DaemonSet short, which is not worth reading all their pods for.
  if (missing <= outages.length && wanted > SAMPLE.nodes) return;
  if (wanted <= WHOLE_UP_TO) {
    podsOf(state, daemonSet);
  } else if (missing >= SAMPLE.fromShare * wanted) {
    const nodes = state
      .known(Node)
      .map(each => each.metadata.name)
      .filter(name => !isNodeDown(state, name));
    const step = Math.ceil(nodes.length / SAMPLE.nodes);
    for (const node of nodes.filter((_, index) => index % step === 0)) {
      const labels = spec.selector.matchLabels;
      state.list(Pod, { namespace: metadata.namespace, labels, node });
    }
  }
}

/** Asks a live source for the platform's workloads, and for the pods of those that are short of them. */
function readPlatformPods(state: ClusterView): void {
  const replicated = closelyWatchedNamespaces(state).flatMap(namespace => [
    ...state.list(Deployment, { namespace }).items,
    ...state.list(StatefulSet, { namespace }).items,
  ]);
  // There are few, and network and storage drivers keep theirs in namespaces of their own.
  const daemonSets = state.list(DaemonSet).items;
  const components = [...state.memo(componentWorkloads).values()]
    .flat()
    .filter(each => each.kind !== 'DaemonSet');
  for (const each of [...components, ...replicated].filter(isShortOfPods))
    podsOf(state, each);
  for (const each of daemonSets.filter(isShortOfPods)) {
    if (isPlatformWorkload(state, refOf(each), each.spec.template))
      readDaemonPods(state, each);
  }
}

/** So that the cost of reading a cluster does not grow with its applications' pods. */
const POD_LOOKUPS = 20;

/** One pod of each workload first, and the platform's before the applications'. */
function mostTelling(state: ClusterView, pods: ObjectRef[]): ObjectRef[] {
  const leaders = uniqueBy(
    pods,
    pod => `${pod.namespace}/${workloadNameOfPod(pod.name)}`,
  );
  const rank = (pod: ObjectRef) =>
    Number(!isPlatformNamespace(state, pod.namespace));
  return uniqueBy([...leaders, ...pods], refKey).sort(
    (a, b) => rank(a) - rank(b),
  );
}

/**
 * The pods to judge: all that are at hand. For a live source this asks for
 * those that warnings keep naming, and those of short platform workloads.
 * It is `complete` unless there were too many to ask for.
 */
export function podsInView(state: ClusterView): Listing<Pod> {
  readPlatformPods(state);
  const named = state
    .memo(runningSeries)
    .filter(each => each.object.kind === 'Pod')
    .filter(
      each =>
        each.count >= WARNINGS_WORTH_A_LOOK ||
        isPlatformNamespace(state, each.object.namespace),
    )
    .sort((a, b) => a.since - b.since)
    .map(each => each.object);
  const wanted = mostTelling(state, named);
  wanted
    .slice(0, POD_LOOKUPS)
    .forEach(pod => state.get(Pod, pod.name, pod.namespace));
  return { items: state.known(Pod), complete: wanted.length <= POD_LOOKUPS };
}
