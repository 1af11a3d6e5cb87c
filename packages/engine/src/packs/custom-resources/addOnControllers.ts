import { ClusterView } from '../../core/ClusterView';
import { Platform } from '../../core/Pack';
import { NamespacedName } from '../../core/refs';
import { servedVersions } from '../../model/installed';
import { APIService } from '../../model/kinds/apiServer';
import { WORKLOAD_KINDS } from '../../model/ownership';
import { genericKinds } from '../../model/resources';

const OWN_NAMESPACE = /-(system|operator)$/;
const CONTROLLER = /(^|-)(operator|controller|controller-manager)$/;

/**
 * An add-on that no pack knows is found from the API that it serves: its
 * project's name is the domain of its group and the name of its namespace.
 */
export function addOnControllers(state: ClusterView): Platform {
  const projects = new Set(
    [
      ...servedVersions(state.unsorted(APIService)).keys(),
      ...state.memo(genericKinds).map(each => each.group),
    ].map(group => group.split('.').at(-2)),
  );
  function hasWorkload({ namespace = '', name }: NamespacedName): boolean {
    const project = namespace.replace(OWN_NAMESPACE, '');
    return projects.has(project) && (name === project || CONTROLLER.test(name));
  }
  return {
    hasWorkload,
    homes: WORKLOAD_KINDS.flatMap(kind => state.known(kind))
      .filter(each => hasWorkload(each.metadata))
      .map(each => each.metadata.namespace),
  };
}
