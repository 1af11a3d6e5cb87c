import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { present } from '../../core/collections';
import { evidence, logEvidence } from '../../core/evidence';
import { Likeness } from '../../core/Finding';
import { createdAt } from '../../core/objects';
import { listed, quote, sentences } from '../../core/prose';
import { fullName, ref } from '../../core/refs';
import { timeOf } from '../../core/time';
import { Event } from '../../model/kinds/core';
import { Pod } from '../../model/kinds/workloads';
import { ownerOf, workloadNameOfPod } from '../../model/ownership';
import { lastExit, lastWordsOf, PodTrouble } from '../../model/podTrouble';
import { firstSeen, isRunning, warningsAbout } from '../../model/warnings';
import { podFindings } from './podFindings';
import { PodVerdict } from './PodVerdict';

/** The line of a termination message that says why: a panic or a fatal error, else the last. */
function decisiveLine(message: string | undefined): string | undefined {
  const lines = (message ?? '').split('\n').filter(line => line.trim());
  const line =
    lines.find(each => /^(panic:|fatal error:|F\d{4} |Error:)/.test(each)) ??
    lines.at(-1);
  return line?.replace(/^[IWEF]\d{4} [\d:.]+ +\d+ \S+\] /, '');
}

function backOffsByWorkload(state: ClusterView): Map<string, Event[]> {
  return Map.groupBy(
    state.unsorted(Event).filter(event => event.reason === 'BackOff'),
    ({ metadata, involvedObject: { name = '' } }) =>
      `${metadata.namespace}/${workloadNameOfPod(name)}`,
  );
}

/** When the workload's earlier pods began to crash, if they went on until this one: deleting a pod does not start the fault anew. */
function firstBackOff(state: ClusterView, pod: Pod): number | undefined {
  const { name } = ownerOf(state, pod);
  const events =
    state.memo(backOffsByWorkload).get(`${pod.metadata.namespace}/${name}`) ??
    [];
  return firstSeen(
    events.filter(event => isRunning(event, createdAt(pod) ?? 0)),
  );
}

const LEADER_POD =
  /^(kube-system|openshift-kube-[\w-]+)\/(openshift-)?kube-(scheduler|controller-manager)-/;

/** Both exit whenever they miss a renewal, so together they crash on what they share. */
const SHARED_CONTROL_PLANE: Likeness = {
  key: 'control-plane-leaders',
  describe: findings => ({
    object: ref('Component', 'control-plane'),
    title: `Control-plane pods ${listed(findings.map(each => each.object.name))} are crash-looping`,
    explanation: `Suspect what they share: their configuration, their credentials, or a slow API server or etcd. ${findings[0].explanation}`,
  }),
};

function describe(
  state: ClusterView,
  { pod, container }: PodTrouble,
  subject: string,
): PodVerdict {
  const exit = container && lastExit(container);
  const limits = [...pod.spec.containers, ...pod.spec.initContainers].find(
    each => each.name === container?.name,
  )?.resources.limits;
  const outOfMemory = exit?.reason === 'OOMKilled';
  const output = lastWordsOf(pod, container);
  // Only a file's pods still have it among their messages.
  const lastWords = decisiveLine(exit?.message);
  const [probe] = warningsAbout(state, pod, /^Unhealthy$/).filter(each =>
    /^(Liveness|Startup)/.test(each.message ?? ''),
  );
  const ended = timeOf(exit?.finishedAt);
  const restarts = `${container?.restartCount ?? 0} restarts`;
  const ending = `${exit?.reason ?? 'Error'}, exit code ${exit?.exitCode ?? 'unknown'}`;
  return {
    fault: outOfMemory
      ? 'keeps running out of memory (OOMKilled)'
      : 'is crash-looping',
    explanation: sentences(
      `Container ${container?.name} of ${subject} keeps exiting (${ending}; ${restarts}).`,
      outOfMemory &&
        (limits?.memory
          ? `It needs more than its memory limit of ${limits.memory}.`
          : 'It has no memory limit, so its node ran short.'),
      lastWords && `Its last words: ${quote(lastWords, 260)}`,
      !lastWords &&
        !outOfMemory &&
        (probe
          ? `The kubelet stops it: ${quote(probe.message, 200)}`
          : 'The log of its previous run says why.'),
      /leader ?election lost/i.test(output ?? '') &&
        limits?.cpu &&
        `Its CPU limit of ${limits.cpu} may starve its lease renewals.`,
    ),
    evidence: present(
      evidence(
        pod,
        `Container ${container?.name}: ${ending}, ${restarts}.`,
        ended,
      ),
      output && logEvidence(pod, output.slice(-450), ended),
    ),
    since: firstBackOff(state, pod),
    alike:
      !outOfMemory && LEADER_POD.test(fullName(pod.metadata))
        ? SHARED_CONTROL_PLANE
        : undefined,
  };
}

export const podCrashing: Check = {
  id: 'pod-crashing',
  acceptsRows: true,
  subject: 'workloads',
  finds:
    'Warning. A container is in CrashLoopBackOff, or is between two such crashes.',
  graceSeconds: 900,
  run: state =>
    podFindings(state, ['crashing'], (trouble, subject) =>
      describe(state, trouble, subject),
    ),
};
