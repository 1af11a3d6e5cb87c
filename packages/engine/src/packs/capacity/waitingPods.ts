import { ClusterView } from '../../core/ClusterView';
import { uniqueBy } from '../../core/collections';
import { conditionOf } from '../../core/objects';
import { ObjectRef, refKey, refOf } from '../../core/refs';
import { TextMap } from '../../core/shape';
import { bySince, MINUTE } from '../../core/time';
import { Event } from '../../model/kinds/core';
import { Pod } from '../../model/kinds/workloads';
import { normalEventsAbout } from '../../model/normalEvents';
import { workloadNameOfPod } from '../../model/ownership';
import { podTroubles } from '../../model/podTrouble';
import { runningSeries } from '../../model/warningSeries';

/** Each costs a live source a request. */
const PODS_ASKED_ABOUT = 10;
/** Until then a node is probably on its way. */
const WORTH_ASKING = 5 * MINUTE;
const ON_EVERY_NODE = /^(beta\.)?kubernetes\.io\/(os|arch)$/;

/** A pod for which the scheduler has no node. */
export interface WaitingPod {
  object: ObjectRef;
  workload: string;
  since?: number;
  lacksRoom: boolean;
  nodeSelector: TextMap;
}

function waiting(
  object: ObjectRef,
  refusal = '',
  since?: number,
  nodeSelector: TextMap = {},
): WaitingPod {
  return {
    object,
    workload: `${object.namespace}/${workloadNameOfPod(object.name)}`,
    since,
    lacksRoom: /Insufficient |Too many pods|no nodes available/.test(refusal),
    nodeSelector,
  };
}

/** Oldest first. Those that were not read are known by their Warnings. */
export function waitingPods(state: ClusterView): WaitingPod[] {
  const read = state
    .memo(podTroubles)
    .filter(each => each.type === 'unschedulable')
    .map(({ pod, since }) => {
      const refusal = conditionOf(pod, 'PodScheduled')?.message;
      return waiting(refOf(pod), refusal, since, pod.spec.nodeSelector);
    });
  const unread = state
    .memo(runningSeries)
    .filter(each => each.reason === 'FailedScheduling')
    .filter(
      ({ object: { name, namespace } }) =>
        state.peek(Pod, name, namespace).state === 'unread',
    )
    .map(({ object, events, since }) =>
      waiting(object, events[0].message, since),
    );
  return uniqueBy([...read, ...unread], each => refKey(each.object)).sort(
    bySince(state.now),
  );
}

/** What an autoscaler last said of one waiting pod of each workload, in a Normal Event. */
export function autoscalersWords(state: ClusterView): Map<string, Event> {
  const pods = state
    .memo(waitingPods)
    .filter(({ since = 0 }) => since <= state.now - WORTH_ASKING)
    .sort((a, b) => Number(b.lacksRoom) - Number(a.lacksRoom));
  return new Map(
    uniqueBy(pods, each => each.workload).flatMap((pod, index) =>
      state
        .asking(index < PODS_ASKED_ABOUT, () =>
          normalEventsAbout(
            state,
            pod.object,
            /^(NotTriggerScaleUp|TriggeredScaleUp|Nominated)$/,
          ),
        )
        .slice(0, 1)
        .map(event => [pod.workload, event] as const),
    ),
  );
}

/** The pods that a new node with these labels would take: those that ask for such a node, or for none and lack room. */
export function waitingFor(state: ClusterView, labels: TextMap): WaitingPod[] {
  return state.memo(waitingPods).filter(({ nodeSelector, lacksRoom }) => {
    const wanted = Object.entries(nodeSelector).filter(
      ([key]) => !ON_EVERY_NODE.test(key),
    );
    return wanted.length
      ? wanted.every(([key, value]) => labels[key] === value)
      : lacksRoom;
  });
}

export function podsLackingRoom(state: ClusterView): ObjectRef[] {
  return state
    .memo(waitingPods)
    .filter(each => each.lacksRoom)
    .map(each => each.object);
}
