import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { groupsOf, present } from '../../core/collections';
import { conditionEvidence, Evidence } from '../../core/evidence';
import { Finding } from '../../core/Finding';
import { byCreation, conditionOf, createdAt } from '../../core/objects';
import { quote, sentences } from '../../core/prose';
import { fullName, refOf, refsOf } from '../../core/refs';
import { earliest, isWithin, MINUTE, timeOf } from '../../core/time';
import { Event } from '../../model/kinds/core';
import { Job, Pod } from '../../model/kinds/workloads';
import {
  firstSeen,
  lastSeen,
  warningEvidence,
  warningsAbout,
} from '../../model/warnings';
import { Subscription } from './kinds';

interface UnpackFailure {
  message?: string;
  evidence: Evidence;
  /** The first Job is still trying, and may yet succeed. */
  firstTry?: boolean;
}

/** An unpack Job runs into its deadline after this long. */
const DEADLINE_SECONDS = 600;
/** OLM deletes a failed Job after 5 minutes, and makes another at its next resolution. */
const BETWEEN_FAILURES = 35 * MINUTE;

function unpackWarnings(
  state: ClusterView,
  subscription: Subscription,
): Event[] {
  return warningsAbout(state, subscription, /^BundleUnpackFailed$/);
}

/** The condition comes and goes with the Job, so between two Jobs the Events tell. */
export function unpackFailure(
  state: ClusterView,
  subscription: Subscription,
): UnpackFailure | undefined {
  const object = refOf(subscription);
  const failed = conditionOf(subscription, 'BundleUnpackFailed', 'True');
  if (failed)
    return {
      message: failed.message,
      evidence: conditionEvidence(object, failed),
    };
  const unpacking = conditionOf(subscription, 'BundleUnpacking', 'True');
  const { installedCSV, installPlanRef } = subscription.status;
  const [warning] = unpackWarnings(state, subscription);
  if (
    (unpacking || !(installedCSV || installPlanRef.name)) &&
    warning &&
    isWithin(lastSeen(warning), BETWEEN_FAILURES, state.now)
  )
    return { message: warning.message, evidence: warningEvidence(warning) };
  if (!unpacking?.message?.includes('pull failed')) return undefined;
  const evidence = conditionEvidence(object, unpacking);
  return { message: unpacking.message, evidence, firstTry: true };
}

/** The Job has a hash for a name, and the bundle's image in its init container `pull`. */
function unpackJob(
  state: ClusterView,
  { spec }: Subscription,
): { job: Job; image?: string } | undefined {
  if (!spec.sourceNamespace) return undefined;
  const jobs = state
    .list(Job, { namespace: spec.sourceNamespace })
    .items.filter(job => !conditionOf(job, 'Complete', 'True'))
    .toSorted((a, b) => byCreation(b, a))
    .map(job => ({
      job,
      image: job.spec.template.spec.initContainers.find(
        each => each.name === 'pull',
      )?.image,
    }))
    .filter(each => each.image);
  return (
    jobs.find(each => each.image?.includes(spec.name ?? '')) ??
    (jobs.length === 1 ? jobs[0] : undefined)
  );
}

function unpackFinding(
  state: ClusterView,
  subscriptions: Subscription[],
): Finding | [] {
  // The condition is put on every Subscription of the namespace.
  const subscription =
    subscriptions.find(each =>
      unpackJob(state, each)?.image?.includes(each.spec.name ?? ''),
    ) ??
    subscriptions.find(each => !each.status.installedCSV) ??
    subscriptions[0];
  const failure = unpackFailure(state, subscription);
  if (!failure) return [];
  const { metadata, spec, status } = subscription;
  const { job, image } = unpackJob(state, subscription) ?? {};
  // The pod goes at the deadline, and only its Events keep the pull error.
  const pulls = state
    .known(Event, spec.sourceNamespace)
    .filter(
      ({ message = '' }) =>
        message.startsWith('Failed to pull') &&
        message.includes(image ?? `/${spec.name}-bundle`),
    );
  const [pull] = pulls;
  const pods = state
    .known(Pod, spec.sourceNamespace)
    .filter(
      pod => job && pod.metadata.ownerReferences[0]?.name === job.metadata.name,
    );
  return {
    object: refOf(subscription),
    identity: metadata.namespace,
    severity: 'warning',
    title: `The bundle of Subscription ${fullName(metadata)} cannot be unpacked`,
    explanation: sentences(
      `OLM could not unpack ${image ?? `the bundle of ${spec.name}`}: ${quote(failure.message?.replace(/ (Auto-retry|Common causes).*/s, ''), 200)}`,
      pull && `The image could not be pulled: ${quote(pull.message, 260)}`,
      'Older releases of OLM do not try again while the failed Job exists.',
    ),
    evidence: present(failure.evidence, pull && warningEvidence(pull)),
    since: earliest([
      job && createdAt(job),
      firstSeen([...unpackWarnings(state, subscription), ...pulls]),
      timeOf(status.lastUpdated),
      status.installedCSV ? undefined : createdAt(subscription),
    ]),
    onset: 'or-earlier',
    graceSeconds: failure.firstTry ? DEADLINE_SECONDS : undefined,
    alsoAbout: refsOf(subscriptions, job),
    explains: pods.map(refOf),
    values: {
      job: job?.metadata.name,
      catalogNamespace: spec.sourceNamespace,
    },
  };
}

export const bundleUnpackFailed: Check = {
  id: 'bundle-unpack-failed',
  acceptsRows: true,
  subject: 'operators',
  finds:
    'Warning. A Subscription reports `BundleUnpackFailed`, or is trying again after that. Names the Job if it is found.',
  graceSeconds: 120,
  run(state) {
    const failed = state
      .known(Subscription)
      .filter(each => unpackFailure(state, each));
    return groupsOf(failed, each => each.metadata.namespace).flatMap(
      subscriptions => unpackFinding(state, subscriptions),
    );
  },
};
