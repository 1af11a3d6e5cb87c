import { ClusterView } from '../core/ClusterView';
import { compareText } from '../core/collections';
import { conditionEvidence, Evidence } from '../core/evidence';
import { Condition } from '../core/metadata';
import { changedAt, conditionOf } from '../core/objects';
import { isCoreKind, ObjectRef, refKey, refOf } from '../core/refs';
import { isWithin, MINUTE } from '../core/time';
import { Event } from './kinds/core';
import { Job } from './kinds/workloads';
import {
  deploymentOfReplicaSet,
  findWorkload,
  isShortOfPods,
  wantedReplicas,
  Workload,
  WORKLOAD_KINDS,
  workloadKindOf,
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

/** A DaemonSet whose pods are all refused may never get a status, and so seems to want none. */
function lacksPods(workload: Workload): boolean {
  return (
    isShortOfPods(workload) ||
    (workload.kind === 'DaemonSet' && !wantedReplicas(workload))
  );
}

function refusalOf(workload: Workload, events: Event[]): Refusal | undefined {
  const [event] = events;
  const failure = refusedCondition(workload);
  // Only a Deployment has that condition.
  const byEvent =
    event && workload.kind !== 'Deployment' && lacksPods(workload);
  if (!failure && !byEvent) return undefined;
  return {
    workload,
    // The condition keeps the words of the first refusal.
    message: (event ?? failure).message,
    since: failure ? changedAt(failure) : firstSeen(events),
    triedAt: event && lastSeen(event),
    evidence: failure
      ? conditionEvidence(workload, failure)
      : warningEvidence(event),
  };
}

/** Whether this is a `FailedCreate` of a workload that has got all its pods since. */
export function isPastRefusal(state: ClusterView, event: Event): boolean {
  if (event.reason !== 'FailedCreate') return false;
  const object = workloadOf(state, event);
  const kind = workloadKindOf(object);
  const workload =
    kind && state.peek(kind, object.name, object.namespace).object;
  return (
    workload !== undefined &&
    !lacksPods(workload) &&
    !conditionOf(workload, 'ReplicaFailure', 'True')
  );
}

/** The refusals that go on, by the workload or Job that has them. */
function recentRefusals(state: ClusterView): Map<string, Event[]> {
  const events = state
    .memo(allWarnings)
    .filter(
      event =>
        /^(FailedCreate|ReplicaSetCreateError)$/.test(event.reason ?? '') &&
        isWithin(lastSeen(event), LONGEST_RETRY, state.now),
    );
  return Map.groupBy(events, event => refKey(workloadOf(state, event)));
}

/** The few refused objects to read, the platform's first. */
function worthReading(
  state: ClusterView,
  isWanted: (object: ObjectRef) => unknown,
): ObjectRef[] {
  const rank = ({ namespace }: ObjectRef) =>
    Number(!isPlatformNamespace(state, namespace));
  return [...state.memo(recentRefusals)]
    .map(([key, [event]]) => ({ key, object: workloadOf(state, event) }))
    .filter(({ object }) => isWanted(object))
    .map(({ key, object }) => ({ key, object, rank: rank(object) }))
    .sort((a, b) => a.rank - b.rank || compareText(a.key, b.key))
    .slice(0, WORKLOAD_LOOKUPS)
    .map(each => each.object);
}

/** The Jobs that have no pod since the API server refuses it, with the Events that say so. */
export function refusedJobs(state: ClusterView): Map<Job, Event[]> {
  for (const { name, namespace } of worthReading(state, each =>
    isCoreKind(each, Job.kind),
  ))
    state.get(Job, name, namespace);
  return new Map(
    state.known(Job).flatMap(job => {
      const events = state.memo(recentRefusals).get(refKey(refOf(job)));
      const isWaiting =
        !job.status.active &&
        !job.status.conditions.some(each => each.status === 'True');
      return events && isWaiting ? [[job, events] as const] : [];
    }),
  );
}

/** The workloads whose new pods the API server refuses. */
export function refusals(state: ClusterView): Refusal[] {
  const byWorkload = state.memo(recentRefusals);
  for (const each of worthReading(state, workloadKindOf))
    findWorkload(state, each);
  return WORKLOAD_KINDS.flatMap(kind => state.known(kind)).flatMap(
    workload =>
      refusalOf(workload, byWorkload.get(refKey(refOf(workload))) ?? []) ?? [],
  );
}
