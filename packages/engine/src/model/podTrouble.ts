import { ClusterView } from '../core/ClusterView';
import { changedAt, conditionOf, createdAt } from '../core/objects';
import { earliest, latest, MINUTE, SECOND, timeOf } from '../core/time';
import { Event, Node } from './kinds/core';
import { ContainerStatus, Pod } from './kinds/workloads';
import { outageOn } from './nodeOutage';
import { isActive, isFinished, isReady } from './ownership';
import { podsInView } from './podsInView';
import { firstSeen, warningsAbout } from './warnings';

export interface PodTrouble {
  pod: Pod;
  /** `stranded`: its node is silent, so its status is out of date. */
  type:
    | 'crashing'
    | 'image'
    | 'unschedulable'
    | 'unscheduled'
    | 'stranded'
    | 'not-ready';
  container?: ContainerStatus;
  since?: number;
}

const IMAGE_ERRORS =
  /^(ErrImage|ImagePullBackOff|InvalidImageName|ImageInspectError|RegistryUnavailable)/;
/** The kubelet forgets a container's crashes once it has run this long. */
const BACK_OFF_RESET = 10 * MINUTE;
const FIRST_BACK_OFF = 10 * SECOND;

export function lastExit({
  state,
  lastState,
}: ContainerStatus): ContainerStatus['state']['terminated'] {
  return state.terminated ?? lastState.terminated;
}

/** A container's termination message. It is log text: quote it only in `logEvidence`. */
export function lastWordsOf(
  pod: Pod,
  container: ContainerStatus | undefined,
): string | undefined {
  return (
    container &&
    (lastExit(container)?.message ??
      Object.entries(pod.output ?? {}).find(
        ([name]) => name === container.name,
      )?.[1])
  );
}

/** In back-off, or up again but not yet for longer than it lasted before. */
function isCrashing(container: ContainerStatus, now: number): boolean {
  if (container.state.waiting)
    return /^(CrashLoopBackOff|RunContainerError)$/.test(
      container.state.waiting.reason ?? '',
    );
  const exit = lastExit(container);
  const ended = timeOf(exit?.finishedAt);
  if (
    !exit?.exitCode ||
    ended === undefined ||
    (container.restartCount ?? 0) < 3
  )
    return false;
  const lasted = ended - (timeOf(exit.startedAt) ?? ended);
  const upFor = now - (timeOf(container.state.running?.startedAt) ?? now);
  return upFor < Math.min(Math.max(2 * lasted, MINUTE), BACK_OFF_RESET);
}

/** Readiness flips with each crash, so the loop is dated by other means. */
function crashingSince(
  state: ClusterView,
  pod: Pod,
  container: ContainerStatus,
): number | undefined {
  const exit = lastExit(container);
  const ended = timeOf(exit?.finishedAt);
  const started = timeOf(pod.status.startTime) ?? createdAt(pod) ?? 0;
  const restarts = container.restartCount ?? 0;
  // The delay doubles from 10 s, so the earlier delays add up to about the present one, with a run after each.
  const [, minutes = 0, seconds = 0] =
    /back-off (?:(\d+)m)?(\d+)s/.exec(container.state.waiting?.message ?? '') ??
    [];
  const delay = Number(minutes) * MINUTE + Number(seconds) * SECOND;
  const earlierRuns = Math.min(
    Math.log2(Math.max(delay / FIRST_BACK_OFF, 1)),
    restarts,
  );
  const lasted = ended ? ended - (timeOf(exit?.startedAt) ?? ended) : 0;
  const ran = Math.floor(earlierRuns) * Math.min(lasted, BACK_OFF_RESET);
  return earliest([
    ended && Math.max(started, ended - delay - ran),
    changedAt(conditionOf(pod, 'Ready', 'False')),
    firstSeen(warningsAbout(state, pod, /^BackOff$/)),
    restarts >= 10 && (state.now - started) / restarts < 3 * BACK_OFF_RESET
      ? started
      : undefined,
  ]);
}

export function troubleOf(
  state: ClusterView,
  pod: Pod,
): PodTrouble | undefined {
  const { nodeName } = pod.spec;
  const outage = nodeName ? outageOn(state, nodeName) : undefined;

  if (outage?.silent && !isFinished(pod))
    return { pod, type: 'stranded', since: outage.since };
  if (!isActive(pod)) return undefined;

  const since = changedAt(conditionOf(pod, 'Ready')) ?? createdAt(pod);
  const scheduling = conditionOf(pod, 'PodScheduled', 'False');
  if (scheduling?.reason === 'SchedulingGated') return undefined;
  if (scheduling)
    return {
      pod,
      type: 'unschedulable',
      since: changedAt(scheduling) ?? since,
    };
  if (!nodeName && pod.status.phase === 'Pending' && !state.isRow(pod))
    return { pod, type: 'unscheduled', since };

  const containers = [
    ...pod.status.initContainerStatuses,
    ...pod.status.containerStatuses,
  ];
  const pulling = containers.find(each =>
    IMAGE_ERRORS.test(each.state.waiting?.reason ?? ''),
  );
  if (pulling) return { pod, type: 'image', container: pulling, since };
  const crashing = containers.find(each => isCrashing(each, state.now));
  if (crashing) {
    const began = crashingSince(state, pod, crashing);
    return { pod, type: 'crashing', container: crashing, since: began };
  }
  if (isReady(pod) || !pod.status.phase) return undefined;
  const container = containers.find(each => !each.ready);
  // The pods of a node that is back get the time to start that new ones have.
  const node = state.peek(Node, nodeName ?? '').object;
  const back = node && changedAt(conditionOf(node, 'Ready', 'True'));
  return {
    pod,
    type: 'not-ready',
    container,
    since: since && latest([since, back]),
  };
}

export function podTroubles(state: ClusterView): PodTrouble[] {
  return state
    .memo(podsInView)
    .items.flatMap(pod => troubleOf(state, pod) ?? []);
}

/** The newest warning that a pod gets no sandbox. */
export function sandboxFailure(
  state: ClusterView,
  pod: Pod,
): Event | undefined {
  return warningsAbout(state, pod, /^FailedCreatePodSandBox$/).at(0);
}
