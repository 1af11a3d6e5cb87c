import { ClusterView } from '../../core/ClusterView';
import { groupsOf } from '../../core/collections';
import { ObjectRef, refKey } from '../../core/refs';
import { Event } from '../../model/kinds/core';
import { Pod } from '../../model/kinds/workloads';
import {
  allWarnings,
  firstSeen,
  involvedRef,
  isRunning,
} from '../../model/warnings';

/** A pod that has a node, and waits there for a volume. */
export interface StuckMount {
  object: ObjectRef;
  /** `unregistered`: the node has no such driver. `held`: another node has the volume. */
  step: 'unregistered' | 'held' | 'attach' | 'mount';
  /** The newest. */
  event: Event;
  message: string;
  /** A PersistentVolume's name or, of an inline volume, the pod's name for it. */
  volume?: string;
  node?: string;
  /** If the message names it. */
  driver?: string;
  since?: number;
}

const UNREGISTERED =
  /driver name (\S+) not found in the list of registered CSI drivers|CSINode \S+ does not contain driver ([\w.-]+)/;
const SILENT_ATTACHER = /external-attacher of (\S+) CSI driver/;
/** Not the kubelet's own volumes, such as a Secret, nor its summary that some volume is late. */
const OF_STORAGE =
  /rpc error|kubernetes\.io\/csi|mount failed|MountDevice|WaitForAttach/;

function stepOf({
  reason,
  message = '',
}: Event): StuckMount['step'] | undefined {
  if (!/^Failed(Mount|MapVolume|AttachVolume)$/.test(reason ?? ''))
    return undefined;
  if (UNREGISTERED.test(message)) return 'unregistered';
  if (reason !== 'FailedAttachVolume')
    return OF_STORAGE.test(message) ? 'mount' : undefined;
  return /Multi-Attach error|Waiting for detach/.test(message)
    ? 'held'
    : 'attach';
}

/** One for each pod, by its newest warning about a volume. */
export function stuckMounts(state: ClusterView): StuckMount[] {
  const byPod = groupsOf(state.memo(allWarnings).filter(stepOf), each =>
    refKey(involvedRef(state, each)),
  );
  return byPod.flatMap(events => {
    const [event] = events;
    const { message = '' } = event;
    const object = involvedRef(state, event);
    const step = stepOf(event);
    if (!step || object.kind !== 'Pod') return [];
    const { object: pod, state: seen } = state.peek(
      Pod,
      object.name,
      object.namespace,
    );
    // Volumes are mounted before any container starts. Some of these warnings are given just once.
    const waits = pod
      ? pod.status.phase === 'Pending' &&
        !pod.metadata.deletionTimestamp &&
        [
          ...pod.status.initContainerStatuses,
          ...pod.status.containerStatuses,
        ].every(each =>
          /^(ContainerCreating|PodInitializing)$/.test(
            each.state.waiting?.reason ?? '',
          ),
        )
      : seen === 'unread' &&
        isRunning(event, state.now) &&
        (event.count ?? 1) > 5;
    if (!waits) return [];
    const named = UNREGISTERED.exec(message) ?? SILENT_ATTACHER.exec(message);
    return {
      object,
      step,
      event,
      message,
      volume: /for volume "([^"]+)"/.exec(message)?.[1],
      node: pod?.spec.nodeName,
      driver: named?.[1] ?? named?.[2],
      since: firstSeen(events),
    };
  });
}
