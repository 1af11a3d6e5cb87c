import { ClusterView } from '../core/ClusterView';
import { selects } from '../core/objects';
import { Pod, PodDisruptionBudget } from './kinds/workloads';
import { isActive, ownerOf } from './ownership';

/** The pods that a drain must still move. */
export function podsToEvict(state: ClusterView, node: string): Pod[] {
  return state
    .list(Pod, { node })
    .items.filter(
      pod =>
        isActive(pod) &&
        !['DaemonSet', 'Pod'].includes(ownerOf(state, pod).kind),
    );
}

export function blockingBudget(
  state: ClusterView,
  pods: Pod[],
): { budget: PodDisruptionBudget; pod: Pod } | undefined {
  for (const pod of pods) {
    const budget = state
      .list(PodDisruptionBudget, { namespace: pod.metadata.namespace })
      .items.find(
        ({ spec, status }) =>
          status.disruptionsAllowed === 0 &&
          spec.selector &&
          selects(spec.selector, pod.metadata.labels),
      );
    if (budget) return { budget, pod };
  }
  return undefined;
}
