import { LoggerService } from '@backstage/backend-plugin-api';
import { Severity } from '@cluster-health/backstage-plugin-cluster-health-common';
import {
  AlertmanagerSettings,
  NotificationSettings,
} from '../../config/notificationSettings';
import { isAtLeast } from '../../incidents/severity';
import { UNREADABLE_CHECK } from '../../silences/SilenceIndex';
import { Channel, EVERYONE, Round } from '../Channel';
import { composeMessage } from '../composeMessage';
import { Thread } from '../Notice';
import { AlertmanagerInstance } from './AlertmanagerInstance';
import { Alert, isWorthSending, trackAlerts } from './trackAlerts';

/** Alertmanager's v2 API, used as Prometheus uses it. */
export class AlertmanagerChannel implements Channel<Alert[]> {
  readonly id = 'alertmanager';
  readonly label = 'Alertmanager';
  private readonly startedAt = Date.now();
  private instances = new Map<string, AlertmanagerInstance>();

  constructor(
    private readonly portal: string,
    private readonly logger: LoggerService,
  ) {}

  minSeverity({
    alertmanager,
    minSeverity,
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
    settings,
    save,
    signal,
  }: Round<Alert[]>): Promise<void> {
    const { alertmanager } = settings;
    const minSeverity = this.minSeverity(settings);
    if (!alertmanager || !minSeverity) return;
    const now = Date.now();
    const tracked = threads.map(thread => {
      const message = composeMessage(thread, this.portal);
      const fires =
        message?.state === 'open' && isAtLeast(message.severity, minSeverity);
      return {
        ...thread,
        state: trackAlerts(thread, fires ? message : undefined, {
          labels: alertmanager.labels,
          now,
        }),
      };
    });
    await save(tracked);

    const alerts = tracked
      .flatMap(each => each.state)
      .filter(each => isWorthSending(each, now))
      .sort((a, b) => a.labels.incident.localeCompare(b.labels.incident));
    if (alertmanager.watchdog) alerts.push(this.watchdog(alertmanager));
    this.instances = new Map(
      alertmanager.urls.map(url => [
        url,
        this.instances.get(url) ?? new AlertmanagerInstance(url, this.logger),
      ]),
    );
    // Not awaited: an instance that hangs must not delay the others.
    for (const instance of this.instances.values())
      void instance.offer(alerts, alertmanager, signal);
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
      generatorURL: this.portal,
      startsAt: this.startedAt,
    };
  }
}
