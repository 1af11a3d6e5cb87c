import { ClusterView, Listing } from '../core/ClusterView';
import { uniqueBy } from '../core/collections';
import { ObjectRef, refKey } from '../core/refs';
import { Pod } from './kinds/workloads';
import { workloadNameOfPod } from './ownership';
import { isPlatformNamespace } from './platform';
import { readPlatformPods } from './readPlatformPods';
import { runningSeries } from './warningSeries';

/** So that the cost of reading a cluster does not grow with its applications' pods. */
const POD_LOOKUPS = 20;
/** A pod that is merely starting warns once or twice. */
const WARNINGS_WORTH_A_LOOK = 3;

/** One pod of each workload first, and the platform's before the applications'. */
function mostTelling(state: ClusterView, pods: ObjectRef[]): ObjectRef[] {
  const leaders = uniqueBy(
    pods,
    pod => `${pod.namespace}/${workloadNameOfPod(pod.name)}`,
  );
  const rank = (pod: ObjectRef) =>
    Number(!isPlatformNamespace(state, pod.namespace));
  return uniqueBy([...leaders, ...pods], refKey).sort(
    (a, b) => rank(a) - rank(b),
  );
}

/**
 * The pods to judge: all that are at hand. For a live source this asks for
 * those that warnings keep naming, and those of short platform workloads.
 * It is `complete` unless there were too many to ask for.
 */
export function podsInView(state: ClusterView): Listing<Pod> {
  readPlatformPods(state);
  const named = state
    .memo(runningSeries)
    .filter(each => each.object.kind === 'Pod')
    .filter(
      each =>
        each.count >= WARNINGS_WORTH_A_LOOK ||
        isPlatformNamespace(state, each.object.namespace),
    )
    .sort((a, b) => a.since - b.since)
    .map(each => each.object);
  const wanted = mostTelling(state, named);
  wanted
    .slice(0, POD_LOOKUPS)
    .forEach(pod => state.get(Pod, pod.name, pod.namespace));
  return { items: state.known(Pod), complete: wanted.length <= POD_LOOKUPS };
}
