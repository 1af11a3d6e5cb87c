import { Severity } from '@cluster-health/backstage-plugin-cluster-health-common';
import { HealthMessage } from '@cluster-health/backstage-plugin-cluster-health-node';
import { AlertmanagerSettings } from '../../config/notificationSettings';
import { isAtLeast } from '../../incidents/severity';
import { UNREADABLE_CHECK } from '../../silences/SilenceIndex';
import { activeNotices, READ_AGAIN_MS, Thread } from '../Notice';
import { Alert } from './Alert';

interface Options {
  labels: AlertmanagerSettings['labels'];
  minSeverity: Severity;
  now: number;
}

function labelsOf(
  { check, isDigest, notices: [{ environment }] }: Thread,
  message: HealthMessage,
  extra: AlertmanagerSettings['labels'],
): Omit<Alert['labels'], 'severity'> {
  const unreadable = isDigest
    ? 'ClusterHealthFleetUnreadable'
    : 'ClusterHealthClusterUnreadable';
  const cluster = isDigest ? 'many' : message.clusters[0].toWellFormed();
  return {
    // The stock inhibit rules take alerts with one alertname and namespace for one fault.
    namespace: `${cluster}/${message.id}`,
    ...(!isDigest &&
      environment && { environment: environment.toWellFormed() }),
    ...extra,
    alertname:
      check === UNREADABLE_CHECK ? unreadable : 'ClusterHealthIncident',
    check,
    cluster,
    incident: message.id,
    owner: (isDigest ? undefined : message.owners[0]) ?? 'none',
  };
}

/** The alerts with one for the message's severity, unless that or a worse one fires. */
function withAlertFor(
  thread: Thread<Alert[]>,
  message: HealthMessage,
  { labels: extra, minSeverity, now }: Options,
): Alert[] {
  const { state: earlier = [] } = thread;
  const { severity } = message;
  const fires = earlier.some(
    each =>
      each.endsAt === undefined &&
      isAtLeast(each.labels.severity as Severity, severity),
  );
  if (fires || !isAtLeast(severity, minSeverity)) return earlier;
  const labels = earlier[0]?.labels ?? labelsOf(thread, message, extra);
  return [
    ...earlier.filter(each => each.labels.severity !== severity),
    {
      labels: { ...labels, severity },
      annotations: {},
      generatorURL: message.link,
      // By the portal's clock: a cluster's may be ahead, and an alert cannot end before it starts.
      startsAt: now,
      silence: earlier[0]?.silence,
    },
  ];
}

/**
 * A thread's alerts, given what it has to say now. Alertmanager knows an alert by its labels, and
 * calls it resolved when it ends. So labels stay as they first were, an escalation adds an alert,
 * and none ends before the fault does.
 */
export function trackAlerts(
  thread: Thread<Alert[]>,
  message: HealthMessage | undefined,
  options: Options,
): Alert[] {
  const { now } = options;
  const lasting = thread.notices.filter(
    ({ ended, held }) => !ended || ended.livesOn || held,
  );
  const quiet = lasting.length > 0 && !activeNotices(thread).length;
  const silencedUntil = Math.max(
    ...lasting.map(each => (quiet && each.silencedUntil) || 0),
    0,
  );
  const alerts =
    message?.state === 'open'
      ? withAlertFor(thread, message, options)
      : (thread.state ?? []);

  // Alertmanager itself says "resolved". Any other ending has to be spelt out.
  const repaired = thread.notices.every(each => each.ended?.how === 'resolved');

  return alerts.map(({ silence, ...alert }): Alert => {
    const lifted =
      silence && silence.until > now ? { ...silence, lifted: true } : undefined;
    if (alert.endsAt !== undefined) return { ...alert, silence: lifted };
    const worded = message &&
      !repaired && {
        annotations: {
          summary: message.title,
          description: message.description,
          runbook_url: message.runbookUrl,
        },
        generatorURL: message.link,
      };
    return {
      ...alert,
      ...worded,
      endsAt: lasting.length ? undefined : Math.max(now, alert.startsAt),
      // One that was stored without this field may expire within minutes, so it is sent once more.
      withheld:
        quiet &&
        lasting.some(each => each.held) &&
        alert.withheld !== undefined,
      silence: silencedUntil
        ? { until: silencedUntil + READ_AGAIN_MS }
        : lifted,
    };
  });
}
