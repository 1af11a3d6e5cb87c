import { Severity } from '@cluster-health/backstage-plugin-cluster-health-common';
import { HealthMessage } from '@cluster-health/backstage-plugin-cluster-health-node';
import {
  AlertmanagerSettings,
  NotificationSettings,
} from '../../config/notificationSettings';
import { Context } from '../../context/Context';
import { UNREADABLE_CHECK } from '../../silences/SilenceIndex';
import { Channel, EVERYONE, Round } from '../Channel';
import { composeMessage } from '../composeMessage';
import { activeNotices, Thread } from '../Notice';
import { Alert, isWorthSending } from './Alert';
import { AlertmanagerInstance } from './AlertmanagerInstance';
import { Explanations } from './Explanations';
import { trackAlerts } from './trackAlerts';

/** Alertmanager's v2 API, used as Prometheus uses it. */
export class AlertmanagerChannel implements Channel<Alert[]> {
  readonly id = 'alertmanager';
  readonly task = 'prepare alerts';
  private readonly startedAt = Date.now();
  private instances = new Map<string, AlertmanagerInstance>();
  private readonly explanations: Explanations;

  constructor(
    private readonly context: Pick<Context, 'db' | 'links' | 'logger'>,
  ) {
    this.explanations = new Explanations(context.db);
  }

  minSeverity({
    alertmanager,
    minSeverity = 'critical',
  }: NotificationSettings): Severity | undefined {
    return alertmanager && (alertmanager.minSeverity ?? minSeverity);
  }

  /** Incidents keep their own labels, by which Alertmanager routes and groups them. */
  mayDigest(check: string): boolean {
    return check === UNREADABLE_CHECK;
  }

  async recipientsOf(): Promise<string[]> {
    return [EVERYONE];
  }

  isFinished({ state = [] }: Thread<Alert[]>, now: number): boolean {
    return !state.some(each => isWorthSending(each, now));
  }

  async deliver({
    threads,
    settings: { alertmanager },
    minSeverity,
    save,
    onFailure,
    signal,
  }: Round<Alert[]>): Promise<void> {
    if (!alertmanager) return;
    const now = Date.now();
    await this.explanations.refresh(threads.flatMap(activeNotices), now);
    const options = { labels: alertmanager.labels, minSeverity, now };
    const tracked = threads.map(thread => ({
      ...thread,
      state: trackAlerts(thread, this.messageOf(thread), options),
    }));
    await save(tracked);

    const alerts = tracked
      .flatMap(each => each.state)
      .filter(each => isWorthSending(each, now))
      .sort((a, b) => a.labels.incident.localeCompare(b.labels.incident));
    if (alertmanager.watchdog) alerts.push(this.watchdog(alertmanager));
    this.instances = new Map(
      alertmanager.urls.map(url => [
        url,
        this.instances.get(url) ??
          new AlertmanagerInstance(url, this.context.logger, onFailure),
      ]),
    );
    // Not awaited: an instance that hangs must not delay the others.
    for (const instance of this.instances.values())
      void instance.offer(alerts, alertmanager, signal);
  }

  private messageOf(thread: Thread): HealthMessage | undefined {
    const message = composeMessage(thread, this.context.links.portal);
    const explanation = this.explanations.of(thread.subject);
    return message && explanation
      ? { ...message, description: `${explanation} ${message.description}` }
      : message;
  }

  private watchdog({ labels }: AlertmanagerSettings): Alert {
    return {
      labels: {
        ...labels,
        alertname: 'ClusterHealthWatchdog',
        severity: 'none',
      },
      annotations: {
        summary: 'Cluster Health is able to send alerts',
        description:
          'This alert always fires. If it stops, the portal or its database is down.',
      },
      generatorURL: this.context.links.portal,
      startsAt: this.startedAt,
      // It is meant to end soon after the portal does.
      lifeMs: 0,
    };
  }
}
