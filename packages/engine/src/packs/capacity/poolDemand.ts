import { ClusterView } from '../../core/ClusterView';
import { uniqueBy } from '../../core/collections';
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
