import { ObservedChange } from '../core/ChangeSource';
import { isCoreKind, ObjectRef, ref, refKey } from '../core/refs';
import { Diagnosis } from '../core/Verdict';
import { deploymentOfReplicaSet, workloadByPodName } from '../model/ownership';

/** A pod or ReplicaSet stands for its workload. It may be gone, so its name has to tell which. */
function asWorkload(object: ObjectRef): ObjectRef {
  const { name, namespace } = object;
  if (isCoreKind(object, 'ReplicaSet'))
    return deploymentOfReplicaSet(name, namespace);
  const workload = isCoreKind(object, 'Pod') && workloadByPodName(name);
  return workload ? ref(workload.kind, workload.name, namespace) : object;
}

/**
 * A test for changes to what an incident names as its cause, symptom or evidence,
 * to the workloads and operators of those, and to what everything rests on.
 *
 * @public
 */
export function touchesChain({
  cause,
  symptoms,
  evidence,
  impact,
}: Pick<Diagnosis, 'cause' | 'symptoms' | 'evidence' | 'impact'>): (
  change: ObservedChange,
) => boolean {
  const named = [...symptoms, ...evidence].flatMap(each => each.object ?? []);
  const chain = new Set([cause, ...named].map(asWorkload).map(refKey));
  return ({ object, operator = '', underliesAll = false }) =>
    underliesAll ||
    chain.has(refKey(object)) ||
    impact.operators.includes(operator);
}
