import { ClusterView } from '../../core/ClusterView';
import { groupsOf } from '../../core/collections';
import { createdAt } from '../../core/objects';
import { ObjectRef, refKey, refOf } from '../../core/refs';
import { DAY, isWithin, MINUTE } from '../../core/time';
import { Service } from '../../model/kinds/apiServer';
import { Event } from '../../model/kinds/core';
import {
  allWarnings,
  firstSeen,
  involvedRef,
  lastSeen,
  warningsAbout,
} from '../../model/warnings';
import { toSeries } from '../../model/warningSeries';
import { pendingServices } from './components';
import { Ingress } from './kinds';

/** The reasons of the cloud controller manager, MetalLB, and AWS's and Google's controllers. */
const REFUSAL =
  /^((Sync|Creating)?LoadBalancerFailed|AllocationFailed|Failed(Build|Deploy)Model|Sync|SyncExternalLoadBalancerFailed)$/;

/** Controllers back off for up to 17 minutes. */
const RETRY = 20 * MINUTE;

export interface Refused {
  object: ObjectRef;
  /** The newest, however old: some controllers say it once, and others back off for long. */
  refusal?: Event;
  since?: number;
}

export interface Waiting extends Refused {
  target: Service | Ingress;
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

/** Those that have a load balancer, to which every change is refused. Only their Events tell. */
export function refusedChanges(state: ClusterView): Refused[] {
  const waiting = new Set(
    state.memo(waitingForAddress).map(each => refKey(each.object)),
  );
  const refusals = state
    .memo(allWarnings)
    .filter(each => REFUSAL.test(each.reason ?? ''));
  return groupsOf(refusals, each => refKey(involvedRef(state, each)))
    .map(events => toSeries(state, events))
    .filter(
      ({ object, events, since }) =>
        !waiting.has(refKey(object)) &&
        isWithin(lastSeen(events[0]), RETRY, state.now) &&
        // It was more than a passing error.
        !isWithin(since, 5 * MINUTE, lastSeen(events[0]) ?? since),
    )
    .map(({ object, events, since }) => ({
      object,
      refusal: events[0],
      since,
    }));
}
