import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { distinct } from '../../core/collections';
import { conditionEvidence } from '../../core/evidence';
import { Finding } from '../../core/Finding';
import { changedAt, conditionOf } from '../../core/objects';
import { quote } from '../../core/prose';
import { describeRef, refOf, refsOf } from '../../core/refs';
import { Job, Pod } from '../../model/kinds/workloads';
import { mentionedIn } from '../../model/mentionedIn';
import { ownerOf } from '../../model/ownership';
import { isPlatformWorkload } from '../../model/platform';
import { podTroubles } from '../../model/podTrouble';
import { refusedJobs } from '../../model/refusals';
import {
  firstSeen,
  warningEvidence,
  warningsAbout,
} from '../../model/warnings';
import { sharedRefusal } from './podsNotCreated';

const NAMESPACE_LOOKUPS = 5;
const RELEASE_LABELS = ['app.kubernetes.io/instance', 'app.kubernetes.io/name'];

interface Waiting {
  pod: Pod;
  /** The Secret or ConfigMap that it lacks. Without one, an init container is waiting. */
  lacks?: string;
}

/** The pods that wait for something that a Job may be meant to provide. */
function waitingPods(state: ClusterView): Waiting[] {
  return state.memo(podTroubles).flatMap(({ pod, type, container }) => {
    if (type !== 'not-ready' || ownerOf(state, pod).kind === 'Job') return [];
    const texts = [
      container?.state.waiting,
      ...warningsAbout(state, pod, /^FailedMount$/),
    ];
    const lacks = /(?:secret|configmap)s? "([^"]+)" not found/.exec(
      texts.map(each => each?.message).join(),
    )?.[1];
    const inInit = pod.status.initContainerStatuses.some(
      each => each.state.running && !each.ready,
    );
    return lacks || (inInit && pod.status.phase === 'Pending')
      ? [{ pod, lacks }]
      : [];
  });
}

/** A chart's set-up Job is named for what it makes, or labelled as its release. A CronJob's run sets nothing up. */
function waitsFor(
  { metadata: job }: Job,
  { pod: { metadata: pod }, lacks }: Waiting,
): boolean {
  if (
    job.namespace !== pod.namespace ||
    job.ownerReferences[0]?.kind === 'CronJob'
  )
    return false;
  const label = RELEASE_LABELS.find(key => job.labels[key] && pod.labels[key]);
  return Boolean(
    (lacks && job.name.startsWith(lacks)) ||
    (label && job.labels[label] === pod.labels[label]),
  );
}

function findingOf(state: ClusterView, job: Job): Finding[] {
  const object = refOf(job);
  const failure = conditionOf(job, 'Failed', 'True');
  const events = state.memo(refusedJobs).get(job);
  if (!failure && !events) return [];
  const waiting = state.memo(waitingPods).filter(each => waitsFor(job, each));
  const lacks = waiting.find(each => each.lacks)?.lacks;
  const ending = lacks
    ? ` Pods wait for ${lacks}, which it is probably meant to create.`
    : '';
  const common = {
    object,
    severity: isPlatformWorkload(state, object, job.spec.template)
      ? 'warning'
      : 'info',
    explains: waiting.map(each => refOf(each.pod)),
  } as const;
  if (events) {
    const [{ message }] = events;
    return [
      {
        ...common,
        title: `${describeRef(object)} cannot create its pod`,
        explanation: `The API server refuses the pod of ${describeRef(object)}: ${quote(message, 400)}${ending}`,
        evidence: [warningEvidence(events[0])],
        since: firstSeen(events),
        dependsOn: mentionedIn(state, message),
        alike: sharedRefusal(object, message),
      },
    ];
  }
  // Failed Jobs are kept as history, so one counts only for what still waits for it.
  if (!failure || !waiting.length) return [];
  return [
    {
      ...common,
      title: `${describeRef(object)} has failed`,
      explanation: `${describeRef(object)} has given up (${failure.reason ?? 'Failed'}): ${quote(failure.message)}${ending}`,
      evidence: [conditionEvidence(job, failure)],
      since: changedAt(failure),
      role: 'contributing',
      dependsOn: refsOf(
        state
          .known(Pod, object.namespace)
          .filter(pod => ownerOf(state, pod).name === object.name),
      ),
    },
  ];
}

export const jobFailing: Check = {
  id: 'job-failing',
  subject: 'workloads',
  finds:
    "Warning. The API server refuses a Job's pod, or pods wait for what a failed Job should have set up.",
  graceSeconds: 900,
  run(state) {
    state.memo(refusedJobs);
    const namespaces = state
      .memo(waitingPods)
      .filter(({ pod }) => isPlatformWorkload(state, ownerOf(state, pod), pod))
      .map(({ pod }) => pod.metadata.namespace);
    for (const namespace of distinct(namespaces).slice(0, NAMESPACE_LOOKUPS))
      state.list(Job, { namespace });
    return state.known(Job).flatMap(job => findingOf(state, job));
  },
};
