import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { distinct, groupsOf } from '../../core/collections';
import { Finding } from '../../core/Finding';
import { plural, quote } from '../../core/prose';
import { ref } from '../../core/refs';
import { Event } from '../../model/kinds/core';
import { isHomeOfPlatform } from '../../model/platform';
import {
  allWarnings,
  involvedRef,
  isRunning,
  warningEvidence,
} from '../../model/warnings';
import { NEW_PODS } from './components';
import { NodeClaim, NodePool } from './karpenterKinds';
import { poolOfClaim, waitingForPool } from './poolDemand';
import { waitingPods } from './waitingPods';

const AT_LIMIT =
  /(?:exceed limits|limits have been exhausted) for nodepool\W{1,4}(?:NodePool=)?([\w.-]+)/;

/** A claim for which the cloud has no instance is deleted at once, and leaves only its Event. */
const isRefusal = ({ involvedObject, reason }: Event) =>
  involvedObject.kind === NodeClaim.kind &&
  reason === 'InsufficientCapacityError';

function poolIn(event: Event): string | undefined {
  return isRefusal(event)
    ? poolOfClaim(event.involvedObject.name ?? '')
    : AT_LIMIT.exec(event.message ?? '')?.[1];
}

function exhaustion(state: ClusterView, events: Event[]): Finding[] {
  const [last] = events;
  const pool = poolIn(last) ?? '';
  const named = new Set(events.map(each => each.involvedObject.name));
  const pods = isRefusal(last)
    ? waitingForPool(state, pool)
    : state.memo(waitingPods).filter(each => named.has(each.object.name));
  if (!pods.length) return [];
  // A limit is also how one team's share is capped.
  const isShared =
    isRefusal(last) ||
    distinct(pods.map(each => each.workload)).length > 1 ||
    pods.some(each => isHomeOfPlatform(state, each.object.namespace));
  const fault = isRefusal(last)
    ? 'gets no instance from its cloud'
    : 'is at its limits';
  const object = ref(NodePool, pool);
  return [
    {
      object,
      severity: isShared ? 'warning' : 'info',
      title: `NodePool ${pool} ${fault}`,
      explanation: `NodePool ${pool} ${fault}, with ${plural(pods.length, 'pod')} waiting for a node: ${quote(last.message, 400)}`,
      evidence: events.slice(0, 3).map(warningEvidence),
      since: pods[0].since,
      dependsOn: [object],
      explains: [
        ...pods.map(each => each.object),
        ...events.map(each => involvedRef(state, each)),
      ],
      reach: NEW_PODS,
    },
  ];
}

export const nodePoolExhausted: Check = {
  id: 'node-pool-exhausted',
  subject: 'capacity',
  finds: 'Warning. Pods wait, and their Karpenter NodePool cannot grow.',
  graceSeconds: 900,
  runbook: 'node-pool-failing',
  run(state) {
    if (!state.memo(waitingPods).length) return [];
    const events = state
      .memo(allWarnings)
      .filter(each => isRunning(each, state.now) && poolIn(each));
    return groupsOf(events, poolIn).flatMap(each => exhaustion(state, each));
  },
};
