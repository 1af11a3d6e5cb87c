import { BlockerCheck } from '../../core/BlockerCheck';
import { ClusterView } from '../../core/ClusterView';
import { conditionOf } from '../../core/objects';
import { ref } from '../../core/refs';
import { dnsServices } from '../../model/dnsServices';
import { Lease } from '../../model/kinds/core';
import { controlPlaneLease, isHeld, VITAL } from '../../model/leases';
import { isReady } from '../../model/ownership';
import { podsBehind } from '../../model/serviceBackend';
import { whyUnseen } from '../../model/whyUnseen';

/** Small and hosted control planes show no leases. There, a pod that was made and placed shows their work. */
function haveWorked(state: ClusterView): boolean {
  return dnsServices(state)
    .items.flatMap(service => podsBehind(state, service))
    .some(
      pod =>
        isReady(pod) &&
        pod.metadata.ownerReferences.length > 0 &&
        conditionOf(pod, 'PodScheduled', 'True'),
    );
}

export const controllersAbsent: BlockerCheck = {
  id: 'control-plane-incomplete',
  finds:
    'Nobody holds the lease of the scheduler or the controller manager. Where there is no such lease, they have started no DNS pod.',
  *run(state) {
    for (const name of VITAL) {
      const lease = controlPlaneLease(state, name);
      if (lease ? isHeld(lease, state.now) : state.memo(haveWorked)) continue;
      const unseen = lease ? [] : whyUnseen(state, Lease);
      yield (
        unseen[0] ?? {
          object: ref('Component', name),
          message: lease
            ? `Nobody holds the lease of ${name}.`
            : `Nothing shows that ${name} runs: it has no lease, and no DNS pod has been started.`,
        }
      );
    }
  },
};
