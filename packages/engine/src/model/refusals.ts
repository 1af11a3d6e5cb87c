import { ClusterView } from '../core/ClusterView';
import { compareText } from '../core/collections';
import { conditionEvidence, Evidence } from '../core/evidence';
import { Condition } from '../core/metadata';
import { changedAt, conditionOf } from '../core/objects';
import { ObjectRef, refKey, refOf } from '../core/refs';
import { isWithin, MINUTE } from '../core/time';
import { Event } from './kinds/core';
import {
  deploymentOfReplicaSet,
  isShortOfPods,
  Workload,
  WORKLOAD_KINDS,
} from './ownership';
import { isPlatformNamespace } from './platform';
import {
  allWarnings,
  firstSeen,
  involvedRef,
  lastSeen,
  warningEvidence,
} from './warnings';

/** A controller's retries slow to about 17 minutes apart. */
const LONGEST_RETRY = 20 * MINUTE;
const WORKLOAD_LOOKUPS = 10;

interface Refusal {
  workload: Workload;
  message?: string;
  since?: number;
  /** The last try, if an Event tells. */
  triedAt?: number;
  evidence: Evidence;
}

function workloadOf(state: ClusterView, event: Event) {
  const object = involvedRef(state, event);
  return object.kind === 'ReplicaSet'
    ? deploymentOfReplicaSet(object.name, object.namespace)
    : object;
}

/** A Deployment's pods are refused, or already the ReplicaSet that would create them. */
function refusedCondition(workload: Workload): Condition | undefined {
  const progress = conditionOf(workload, 'Progressing', 'False');
  return (
    conditionOf(workload, 'ReplicaFailure', 'True') ??
    (progress?.reason === 'ReplicaSetCreateError' ? progress : undefined)
  );
}

function refusalOf(workload: Workload, events: Event[]): Refusal | undefined {
  const triedAt = events[0] && lastSeen(events[0]);
  const failure = refusedCondition(workload);
  if (failure) {
    const evidence = conditionEvidence(workload, failure);
    return {
      workload,
      message: failure.message,
      since: changedAt(failure),
      triedAt,
      evidence,
    };
  }
  // Only a Deployment has that condition.
  if (
    workload.kind === 'Deployment' ||
    !events.length ||
    !isShortOfPods(workload)
  )
    return undefined;
  return {
    workload,
    message: events[0].message,
    since: firstSeen(events),
    triedAt,
    evidence: warningEvidence(events[0]),
  };
}

/** Whether this is a `FailedCreate` of a workload that has got all its pods since. */
export function isPastRefusal(state: ClusterView, event: Event): boolean {
  if (event.reason !== 'FailedCreate') return false;
  const { kind, name, namespace } = workloadOf(state, event);
  const workload = WORKLOAD_KINDS.filter(each => each.kind === kind)
    .flatMap(each => state.known(each, namespace))
    .find(each => each.metadata.name === name);
  return (
    workload !== undefined &&
    !isShortOfPods(workload) &&
    !conditionOf(workload, 'ReplicaFailure', 'True')
  );
}

/** The workloads whose new pods the API server refuses. */
export function refusals(state: ClusterView): Refusal[] {
  const events = state
    .memo(allWarnings)
    .filter(
      event =>
        /^(FailedCreate|ReplicaSetCreateError)$/.test(event.reason ?? '') &&
        isWithin(lastSeen(event), LONGEST_RETRY, state.now),
    );
  const byWorkload = Map.groupBy(events, event =>
    refKey(workloadOf(state, event)),
  );
  const rank = ({ namespace }: ObjectRef) =>
    Number(!isPlatformNamespace(state, namespace));
  [...byWorkload.values()]
    .map(([event]) => workloadOf(state, event))
    .sort((a, b) => rank(a) - rank(b) || compareText(refKey(a), refKey(b)))
    .flatMap(object =>
      WORKLOAD_KINDS.filter(({ kind }) => kind === object.kind).map(kind => ({
        ...object,
        kind,
      })),
    )
    .slice(0, WORKLOAD_LOOKUPS)
    .forEach(({ kind, name, namespace }) => state.get(kind, name, namespace));
  return WORKLOAD_KINDS.flatMap(kind => state.known(kind)).flatMap(
    workload =>
      refusalOf(workload, byWorkload.get(refKey(refOf(workload))) ?? []) ?? [],
  );
}
