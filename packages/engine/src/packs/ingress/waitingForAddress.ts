import { ClusterView } from '../../core/ClusterView';
import { createdAt } from '../../core/objects';
import { ObjectRef, refOf } from '../../core/refs';
import { DAY, isWithin } from '../../core/time';
import { Service } from '../../model/kinds/apiServer';
import { Event } from '../../model/kinds/core';
import { firstSeen, warningsAbout } from '../../model/warnings';
import { pendingServices } from './components';
import { Ingress } from './kinds';

/** The reasons of the cloud controller manager, MetalLB, and AWS's and Google's controllers. */
const REFUSAL =
  /^((Sync|Creating)?LoadBalancerFailed|AllocationFailed|Failed(Build|Deploy)Model|Sync|SyncExternalLoadBalancerFailed)$/;

export interface Waiting {
  target: Service | Ingress;
  object: ObjectRef;
  /** The newest, however old: some controllers say it once, and others back off for long. */
  refusal?: Event;
  since?: number;
}

/** The Services that have no load balancer, and the Ingresses that were refused one. */
export function waitingForAddress(state: ClusterView): Waiting[] {
  const ingresses = state
    .known(Ingress)
    .filter(each => Ingress.unwell?.(each, state.now));
  return [...state.memo(pendingServices), ...ingresses].flatMap(target => {
    const refusals = warningsAbout(state, target, REFUSAL);
    const created = createdAt(target);
    if (!created || (target.kind === 'Ingress' && !refusals.length)) return [];
    // An old Service may have changed its type, or lost its address, a moment ago.
    const since = isWithin(created, DAY, state.now)
      ? created
      : firstSeen(refusals);
    return [{ target, object: refOf(target), refusal: refusals.at(0), since }];
  });
}
