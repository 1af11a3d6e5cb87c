import { Finding } from '../../core/Finding';
import { Lease } from '../../model/kinds/core';
import { Pod } from '../../model/kinds/workloads';
import { holderHost } from '../../model/leases';

/** What a runbook needs to know of the pod behind a lease: the holder's, if that is among `pods`. */
export function holderValues(
  lease: Lease,
  pods: readonly Pod[],
): Finding['values'] {
  const host = holderHost(lease);
  const pod =
    pods.find(
      ({ metadata, spec }) => metadata.name === host || spec.nodeName === host,
    ) ?? pods.at(0);
  return { podNamespace: lease.metadata.namespace, ...podValues(pod) };
}

export function podValues(pod: Pod | undefined): Finding['values'] {
  if (!pod) return { case: 'no-pod' };
  return {
    case:
      pod.metadata.ownerReferences[0]?.kind === 'Node' ? 'static-pod' : 'pod',
    pod: pod.metadata.name,
    podNamespace: pod.metadata.namespace,
  };
}
