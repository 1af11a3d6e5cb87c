import { ClusterView } from '../../core/ClusterView';
import { Pod } from '../../model/kinds/workloads';

/** A catalog's pods, but for the one that polling starts beside them. */
export function servingPods(
  state: ClusterView,
  { namespace, name }: { namespace?: string; name: string },
): readonly Pod[] {
  return state.list(Pod, { namespace, labels: { 'olm.catalogSource': name } })
    .items;
}
