import { HealthMessage } from '@cluster-health/backstage-plugin-cluster-health-node';
import { bySeverity } from '../incidents/severity';
import { UNREADABLE_CHECK } from '../silences/SilenceIndex';
import { isoTime } from '../util/time';
import { activeNotices, Notice, Thread } from './Notice';
import { inert, oneLine } from './plainText';

/** Backstage stores a title in 255 characters. */
const TITLE_LIMIT = 250;
const NAME_LIMIT = 100;
const REASON_LIMIT = 500;
const NAMES_IN_A_DIGEST = 20;
/** A digest's title names its clusters if the names fit in this many characters and number so few. */
const NAMES_IN_A_TITLE = { length: 100, count: 4 };
const CLUSTER_UNKNOWN =
  'The cluster cannot be read in full, so its present health is unknown.';

const ENDINGS = {
  resolved: 'Resolved',
  merged: 'Merged into another incident',
  removed: 'No longer monitored',
};

type Words = Pick<
  HealthMessage,
  'title' | 'description' | 'link' | 'runbookUrl'
>;

function moment(time: number): string {
  return `${isoTime(time).slice(0, 16).replace('T', ' ')} UTC`;
}

function describeOne({
  cluster,
  title,
  severity,
  since,
  reason,
  clusterUnknown,
  ended,
  link,
  runbookUrl,
}: Notice): Words {
  const what = `${oneLine(cluster, NAME_LIMIT)}: ${title}`;
  if (ended) {
    const times = `It began at ${moment(since)} and ended at ${moment(ended.at)}.`;
    return {
      title: `${ENDINGS[ended.how]}: ${what}`,
      description: clusterUnknown ? `${times} ${CLUSTER_UNKNOWN}` : times,
      link,
      runbookUrl,
    };
  }
  const sentences = [
    `Since ${moment(since)}, ${severity}.`,
    reason && inert(oneLine(reason, REASON_LIMIT)),
    clusterUnknown && CLUSTER_UNKNOWN,
    runbookUrl && `Runbook: ${runbookUrl}`,
  ];
  return {
    title: what,
    description: sentences.filter(Boolean).join(' '),
    link,
    runbookUrl,
  };
}

function describeDigest(
  notices: readonly Notice[],
  clusters: readonly string[],
  portal: string,
): Words {
  const [{ title, ended, runbookUrl }] = notices;
  const all = clusters.join(', ');
  const few =
    clusters.length <= NAMES_IN_A_TITLE.count &&
    all.length <= NAMES_IN_A_TITLE.length;
  const which =
    few || clusters.length === 1
      ? oneLine(all, NAME_LIMIT)
      : `${clusters.length} clusters`;
  const names = clusters
    .slice(0, NAMES_IN_A_DIGEST)
    .map(name => inert(oneLine(name, NAME_LIMIT)));
  if (clusters.length > names.length)
    names.push(`and ${clusters.length - names.length} more`);
  const sameEnd = notices.every(each => each.ended?.how === ended?.how);
  const prefix = ended ? `${sameEnd ? ENDINGS[ended.how] : 'Ended'}: ` : '';
  const description = `Clusters: ${names.join(', ')}.`;
  if (notices.every(each => each.check === UNREADABLE_CHECK)) {
    return {
      title: `${prefix}${which} cannot be read`,
      description,
      link: portal,
    };
  }
  const alike = notices.every(each => each.title === title);
  return {
    title: `${prefix}${which}${alike ? '' : ', for example'}: ${title}`,
    description:
      ended || !runbookUrl
        ? description
        : `${description} Runbook: ${runbookUrl}`,
    link: `${portal}/faults`,
    runbookUrl,
  };
}

/** What a thread has to say: of its open notices, or else that all have ended. Nothing while that is in doubt, or silenced. */
export function composeMessage(
  thread: Thread,
  portal: string,
): HealthMessage | undefined {
  const active = activeNotices(thread);
  const over = thread.notices.every(each => each.ended && !each.held);
  const notices = (
    over ? thread.notices.filter(each => !each.silenced) : active
  ).sort(bySeverity);
  if (!notices.length) return undefined;
  const clusters = [...new Set(notices.map(each => each.cluster))].sort();
  const words =
    notices.length > 1
      ? describeDigest(notices, clusters, portal)
      : describeOne(notices[0]);
  return {
    ...words,
    id: thread.subject,
    state: over ? 'resolved' : 'open',
    severity: notices[0].severity,
    title: oneLine(words.title, TITLE_LIMIT),
    clusters,
    owners: [...new Set(notices.flatMap(each => each.owners))].sort(),
  };
}
