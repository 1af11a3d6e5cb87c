import { ClusterView } from '../core/ClusterView';
import { uniqueBy } from '../core/collections';
import { ObjectRef, refKey } from '../core/refs';
import { Pod } from './kinds/workloads';
import { allWarnings, involvedRef } from './warnings';

/** Reasons that say why a pod does not run. */
export const KEEPS_POD_DOWN =
  /^(BackOff|Failed|FailedScheduling|FailedMount|FailedAttachVolume|FailedCreatePodSandBox)$/;

function byNamespace(state: ClusterView): Map<string | undefined, ObjectRef[]> {
  const read = new Set(
    state
      .known(Pod)
      .map(({ metadata }) => `${metadata.namespace}/${metadata.name}`),
  );
  const pods = state
    .memo(allWarnings)
    .filter(event => KEEPS_POD_DOWN.test(event.reason ?? ''))
    .map(event => involvedRef(state, event))
    .filter(
      ({ kind, namespace, name }) =>
        kind === 'Pod' && !read.has(`${namespace}/${name}`),
    );
  return Map.groupBy(uniqueBy(pods, refKey), each => each.namespace);
}

/** The troubled pods that only Events tell of, as in a dump without pods. Their names begin with `prefix`. */
export function unreadPods(
  state: ClusterView,
  namespace: string | undefined,
  prefix = '',
): ObjectRef[] {
  return (state.memo(byNamespace).get(namespace) ?? []).filter(each =>
    each.name.startsWith(prefix),
  );
}
