import { ClusterView } from '../../state/ClusterView';
import { ObjectOf } from '../../state/kinds';
import { byCreation, changedAt, conditionOf } from '../../state/objects';
import { fullName, refOf } from '../../state/refs';
import { groupBy } from '../../util/collections';
import { quote, sentences } from '../../util/prose';
import { timeOf } from '../../util/time';
import { Check, Finding } from '../Check';
import { warningEvidence } from '../events/warnings';
import { conditionEvidence } from '../evidence';

type Subscription = ObjectOf<'Subscription'>;

/** The Job has a hash for a name, and the bundle's image in its init container `pull`. */
function failedJob(
  state: ClusterView,
  { spec }: Subscription,
): { job: ObjectOf<'Job'>; image?: string } | undefined {
  const jobs = state
    .list('Job', { namespace: spec.sourceNamespace })
    .items.filter(job => conditionOf(job, 'Failed', 'True'))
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

export const bundleUnpackFailed: Check = {
  id: 'bundle-unpack-failed',
  subject: 'operators',
  graceSeconds: 120,
  run(state) {
    const failed = state
      .known('Subscription')
      .filter(each => conditionOf(each, 'BundleUnpackFailed', 'True'));
    // The condition is put on every Subscription of the namespace.
    return [...groupBy(failed, each => each.metadata.namespace)].flatMap(
      ([namespace, subscriptions]): Finding[] => {
        const subscription =
          subscriptions.find(
            each =>
              each.spec.sourceNamespace &&
              failedJob(state, each)?.image?.includes(each.spec.name ?? ''),
          ) ??
          subscriptions.find(each => !each.status.installedCSV) ??
          subscriptions[0];
        const condition = conditionOf(subscription, 'BundleUnpackFailed');
        if (!condition) return [];
        const { job, image } =
          (subscription.spec.sourceNamespace &&
            failedJob(state, subscription)) ||
          {};
        // The pod goes at the deadline, and only its Events keep the pull error.
        const pull = state
          .known('Event', subscription.spec.sourceNamespace)
          .find(
            ({ message = '' }) =>
              image &&
              message.startsWith('Failed to pull') &&
              message.includes(image),
          );
        return [
          {
            object: refOf(subscription),
            identity: namespace,
            severity: 'warning',
            title: `The bundle of Subscription ${fullName(subscription.metadata)} cannot be unpacked`,
            explanation: sentences(
              `OLM could not unpack ${image ?? `the bundle of ${subscription.spec.name}`}: ${quote(condition.message, 200)}`,
              pull &&
                `The image could not be pulled: ${quote(pull.message, 260)}`,
              'Older releases of OLM do not try again while the failed Job exists.',
            ),
            evidence: [
              conditionEvidence(refOf(subscription), condition),
              ...(pull ? [warningEvidence(pull)] : []),
            ],
            since:
              changedAt(job && conditionOf(job, 'Failed')) ??
              timeOf(subscription.status.lastUpdated),
            roughSince: true,
            alsoAbout: [...subscriptions, ...(job ? [job] : [])].map(refOf),
            values: {
              job: job?.metadata.name,
              catalogNamespace: subscription.spec.sourceNamespace,
            },
          },
        ];
      },
    );
  },
};
