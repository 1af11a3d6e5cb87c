import { ClusterView } from '../core/ClusterView';
import { ObjectRef, ref, refOf } from '../core/refs';
import { podTroubles } from './podTrouble';
import { allWarnings, involvedRef } from './warnings';

const LACKING =
  /secret "([\w.-]+)" not found|couldn't find key \S+ in Secret [\w-]+\/([\w.-]+)/;

function bySecret(state: ClusterView): Map<string, { pod: ObjectRef }[]> {
  const reports = [
    ...state.memo(podTroubles).map(({ pod, container }) => ({
      pod: refOf(pod),
      text: container?.state.waiting?.message,
    })),
    ...state
      .memo(allWarnings)
      .filter(each => each.involvedObject.kind === 'Pod')
      .filter(each => LACKING.test(each.message ?? ''))
      .map(each => ({ pod: involvedRef(state, each), text: each.message })),
  ];
  return Map.groupBy(reports, ({ pod, text = '' }) => {
    const [, missing, incomplete] = LACKING.exec(text) ?? [];
    return `${pod.namespace}/${missing ?? incomplete ?? ''}`;
  });
}

/** The pods that cannot start for want of a Secret, or of a key in it, by the kubelet's word; and the Secret itself, for whatever else depends on it. */
export function podsLackingSecret(
  state: ClusterView,
  namespace: string | undefined,
  name: string | undefined,
): ObjectRef[] {
  if (!name) return [];
  const reports = state.memo(bySecret).get(`${namespace}/${name}`) ?? [];
  return [...reports.map(each => each.pod), ref('Secret', name, namespace)];
}
