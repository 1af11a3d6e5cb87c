import { ClusterView } from '../core/ClusterView';
import { present } from '../core/collections';
import { changedAt, conditionOf, createdAt } from '../core/objects';
import { MINUTE } from '../core/time';
import { Lease, Namespace, Node } from './kinds/core';
import { Deployment, Pod, StatefulSet } from './kinds/workloads';
import { holderHost, renewedAt, VITAL } from './leases';
import {
  isActive,
  isShortOfPods,
  podsOf,
  wantedReplicas,
  Workload,
  workloadByPodName,
} from './ownership';

/** Who wants a lease. */
export interface Contenders {
  pods: Pod[];
  workload?: Workload;
  /** False when pods or workloads could not be read, so that finding none proves nothing. */
  certain: boolean;
}

const SHARED_NAMESPACES = ['kube-system', 'default'];
/** A pod's replacement is made as it is told to stop, and it releases its lease as it exits. */
const REPLACED_WITHIN = 5 * MINUTE;

/** "foo-operator-lock" is the lease of "foo-operator". */
function stem(lease: Lease): string {
  return lease.metadata.name.replace(/(-(leader|election|lock|lease))+$/, '');
}

function ofWorkloads(
  state: ClusterView,
  workloads: readonly Workload[],
  certain: boolean,
): Contenders {
  const workload = workloads.find(
    each => wantedReplicas(each) > 0 && !each.metadata.deletionTimestamp,
  );
  return { workload, pods: workload ? podsOf(state, workload) : [], certain };
}

/** Pods on the host's network sign with their node's name, which does not say which pod it was. */
function onHostNetwork(
  state: ClusterView,
  lease: Lease,
  node: string | undefined,
): Contenders {
  const { namespace = '', name } = lease.metadata;
  const shared = SHARED_NAMESPACES.includes(namespace);
  // OpenShift keeps a component's pods in a namespace of its own, and its lease in kube-system.
  const own = `openshift-${name}`;
  const homes =
    shared && state.get(Namespace, own).object ? [namespace, own] : [namespace];
  const listings = homes.map(home =>
    state.list(
      Pod,
      home === namespace && shared ? { namespace, node } : { namespace: home },
    ),
  );
  const pods = listings
    .flatMap(listing => listing.items)
    .filter(
      pod =>
        pod.spec.hostNetwork &&
        (!shared || pod.metadata.name.includes(stem(lease))),
    );
  return {
    pods: pods.filter(isActive),
    certain: listings.every(listing => listing.complete),
  };
}

/** The node that a holder names; a host name may lack the domain that its Node has. */
export function holderNode(
  state: ClusterView,
  lease: Lease,
): string | undefined {
  const host = holderHost(lease);
  const named = state.get(Node, host);
  if (
    named.state === 'unread' &&
    state.known(Pod).some(pod => pod.spec.nodeName === host)
  )
    return host;
  const node =
    named.object ??
    state.known(Node).find(each => each.metadata.name.startsWith(`${host}.`));
  return node?.metadata.name;
}

/**
 * A released lease names nobody. Its successor is a workload of its name, or
 * one beside it that was replaced at that moment and has had no ready pod since.
 */
function successorsOf(state: ClusterView, lease: Lease): readonly Workload[] {
  const { namespace = '' } = lease.metadata;
  const shared = SHARED_NAMESPACES.includes(namespace);
  const neighbours: Workload[] = [
    ...state.list(Deployment, { namespace }).items,
    ...state.known(StatefulSet, namespace),
  ];
  const namesakes = neighbours.filter(
    each => each.metadata.name === stem(lease),
  );
  if (namesakes.length) return namesakes;
  const isNear = (time: number | undefined) =>
    Math.abs((time ?? Infinity) - (renewedAt(lease) ?? 0)) <= REPLACED_WITHIN;
  const replaced = neighbours
    .filter(each => isShortOfPods(each) && !each.status.readyReplicas)
    .filter(
      each =>
        (!shared && neighbours.length === 1) ||
        isNear(changedAt(conditionOf(each, 'Available', 'False'))) ||
        podsOf(state, each).some(
          pod =>
            isNear(createdAt(pod)) ||
            isNear(changedAt(conditionOf(pod, 'Ready'))),
        ),
    );
  return replaced.length || !shared
    ? replaced
    : state.named(Deployment, stem(lease)).items;
}

/** Leases rarely have an owner or labels, so this goes by the holder's name and the lease's. */
export function contendersFor(state: ClusterView, lease: Lease): Contenders {
  const { namespace = '' } = lease.metadata;
  const host = holderHost(lease);
  const node = holderNode(state, lease);
  // A released lease names no host, so a control-plane component is looked for on all.
  if (node || (!host && VITAL.includes(lease.metadata.name)))
    return onHostNetwork(state, lease, node);

  if (!host) return ofWorkloads(state, successorsOf(state, lease), true);

  const guess = workloadByPodName(host);
  if (guess) {
    const near = state.get(guess.kind, guess.name, namespace);
    const anywhere =
      !near.object && SHARED_NAMESPACES.includes(namespace)
        ? state.named(guess.kind, guess.name)
        : undefined;
    const workloads = near.object ? [near.object] : (anywhere?.items ?? []);
    if (workloads.length) return ofWorkloads(state, workloads, true);
  }
  const pod = state.get(Pod, host, namespace);
  if (pod.object) return { pods: [pod.object].filter(isActive), certain: true };
  const namesake = state.get(Deployment, stem(lease), namespace).object;
  return ofWorkloads(state, present(namesake), pod.state === 'missing');
}
