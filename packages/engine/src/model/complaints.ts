import { ClusterView } from '../core/ClusterView';
import { KubeObject } from '../core/Kind';
import { Condition } from '../core/metadata';
import { conditionsOf } from '../core/objects';

interface Complaint {
  object: KubeObject;
  condition: Condition;
}

/** Controllers quote passing errors even in conditions that say that they are well. */
function saysAllIsWell({ type, status }: Condition): boolean {
  return (
    (type === 'Degraded' && status === 'False') ||
    (type === 'Available' && status === 'True')
  );
}

/** The conditions in which controllers quote what other things answered. */
export function complaints(state: ClusterView): Complaint[] {
  return state.registry.kinds
    .filter(kind => kind.quotesErrors)
    .flatMap(kind => state.known(kind))
    .flatMap(object =>
      conditionsOf(object)
        .filter(each => !saysAllIsWell(each))
        .map(condition => ({ object, condition })),
    );
}
