import { HealthMessage } from '@cluster-health/backstage-plugin-cluster-health-node';
import { AlertmanagerSettings } from '../../config/notificationSettings';
import { UNREADABLE_CHECK } from '../../silences/SilenceIndex';
import { MINUTE } from '../../util/time';
import { Thread } from '../Notice';

/** An ended alert is sent for this long, so that an instance that was away hears of it. */
const ENDED_SENT_MS = 15 * MINUTE;

export interface Alert {
  labels: Record<string, string>;
  annotations: Record<string, string | undefined>;
  generatorURL: string;
  startsAt: number;
  /** Absent while it fires. */
  endsAt?: number;
}

export function isWorthSending({ endsAt }: Alert, now: number): boolean {
  return endsAt === undefined || now - endsAt < ENDED_SENT_MS;
}

function labelsOf(
  { check, isDigest }: Thread,
  message: HealthMessage,
  extra: AlertmanagerSettings['labels'],
): Alert['labels'] {
  const unreadable = isDigest
    ? 'ClusterHealthFleetUnreadable'
    : 'ClusterHealthClusterUnreadable';
  return {
    ...extra,
    alertname:
      check === UNREADABLE_CHECK ? unreadable : 'ClusterHealthIncident',
    check,
    cluster: isDigest ? 'many' : message.clusters[0].toWellFormed(),
    incident: message.id,
    owner: (isDigest ? undefined : message.owners[0]) ?? 'none',
  };
}

/**
 * A thread's alerts, given what it should say now; `message` is absent when it should not fire.
 * Alertmanager knows an alert by its labels. So they stay as they first were, and a change of
 * severity ends one alert and starts another.
 */
export function trackAlerts(
  thread: Thread<Alert[]>,
  message: HealthMessage | undefined,
  {
    labels: extra,
    now,
  }: { labels: AlertmanagerSettings['labels']; now: number },
): Alert[] {
  const earlier = thread.state ?? [];
  const same = earlier.find(each => each.labels.severity === message?.severity);
  const ended = earlier
    .filter(each => each !== same)
    .map(each => ({
      ...each,
      endsAt: each.endsAt ?? Math.max(now, each.startsAt),
    }));
  if (!message) return ended;
  const { severity, title, description, runbookUrl, link } = message;
  return [
    ...ended,
    {
      labels: {
        ...(earlier[0]?.labels ?? labelsOf(thread, message, extra)),
        severity,
      },
      annotations: { summary: title, description, runbook_url: runbookUrl },
      generatorURL: link,
      // By the portal's clock: a cluster's may be ahead, and an alert cannot end before it starts.
      startsAt: same && same.endsAt === undefined ? same.startsAt : now,
    },
  ];
}
