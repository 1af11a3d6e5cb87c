import { ClusterView } from '../../core/ClusterView';
import { distinct, uniqueBy } from '../../core/collections';
import { normalEventsAbout } from '../../model/normalEvents';
import { firstSeen } from '../../model/warnings';
import { NodePool, POOL_LABEL } from './karpenterKinds';
import {
  autoscalersWords,
  waitingFor,
  WaitingPod,
  waitingPods,
} from './waitingPods';

/** A claim is named for its pool. */
export function poolOfClaim(name: string): string {
  return name.replace(/-\w{5}$/, '');
}

function nominatedPool(state: ClusterView, { workload }: WaitingPod) {
  const { message = '' } = state.memo(autoscalersWords).get(workload) ?? {};
  const claim = /nodeclaim\/([\w.-]+)/.exec(message)?.[1];
  return claim && poolOfClaim(claim);
}

/** The pods that Karpenter has promised a node of this pool, oldest first. */
export function nominatedTo(state: ClusterView, pool: string): WaitingPod[] {
  return state
    .memo(waitingPods)
    .filter(each => nominatedPool(state, each) === pool);
}

/** Since when a pod that still waits has been promised one node of this pool after another. */
export function promisedInVainSince(
  state: ClusterView,
  pool: string,
): number | undefined {
  const [pod] = nominatedTo(state, pool);
  const promises = (
    pod ? normalEventsAbout(state, pod.object, /^Nominated$/) : []
  ).filter(each => each.message?.includes(`nodeclaim/${pool}-`));
  return distinct(promises.map(each => each.message)).length > 1
    ? firstSeen(promises)
    : undefined;
}

/** Those, and the pods that such a node would take. */
export function waitingForPool(state: ClusterView, pool: string): WaitingPod[] {
  const { labels } =
    state.peek(NodePool, pool).object?.spec.template.metadata ?? {};
  const unpromised = waitingFor(state, {
    ...labels,
    [POOL_LABEL]: pool,
  }).filter(each => !nominatedPool(state, each));
  return uniqueBy([...nominatedTo(state, pool), ...unpromised], each => each);
}
