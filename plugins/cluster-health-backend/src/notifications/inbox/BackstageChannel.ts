import { LoggerService } from '@backstage/backend-plugin-api';
import { NotificationService } from '@backstage/plugin-notifications-node';
import { Severity } from '@cluster-health/backstage-plugin-cluster-health-common';
import { HealthMessage } from '@cluster-health/backstage-plugin-cluster-health-node';
import { NotificationSettings } from '../../config/notificationSettings';
import { messageOf } from '../../util/messageOf';
import { Notice } from '../Notice';
import { Delivery, InboxChannel } from './InboxChannel';
import { People } from './People';

const SEVERITIES = {
  critical: 'critical',
  warning: 'high',
  info: 'normal',
} as const;

interface Options {
  notifications: NotificationService;
  people: People;
  logger: LoggerService;
  portal: string;
}

/** Backstage's notifications, where one with the same scope replaces the last. */
export class BackstageChannel extends InboxChannel {
  readonly id = 'backstage';
  readonly label = "Backstage's notifications";
  private readonly unattended = new Set<string>();

  constructor(private readonly options: Options) {
    super(options.portal);
  }

  minSeverity({
    backstage,
    minSeverity,
  }: NotificationSettings): Severity | undefined {
    return backstage ? minSeverity : undefined;
  }

  async recipientsOf(
    { owners, cluster, dueAt }: Notice,
    { fallback }: NotificationSettings,
  ): Promise<string[]> {
    const { people, logger } = this.options;
    for (const candidates of [owners, fallback ? [fallback] : []]) {
      const recipients = await people.withMembers(candidates);
      if (recipients.length) return recipients;
    }
    if (dueAt <= Date.now() && !this.unattended.has(cluster)) {
      this.unattended.add(cluster);
      logger.warn(
        `Nobody can be notified of the cluster '${cluster}' yet: neither its owner nor clusterHealth.notifications.fallback has a member in the catalog`,
      );
    }
    return [];
  }

  protected async send(
    { id, state, severity, title, description, link }: HealthMessage,
    { recipients }: Delivery,
  ): Promise<void> {
    try {
      await this.options.notifications.send({
        recipients: { type: 'entity', entityRef: recipients },
        payload: {
          title,
          description,
          link,
          severity: state === 'open' ? SEVERITIES[severity] : 'normal',
          scope: `cluster-health:${id}`,
          topic: 'Cluster health',
        },
      });
    } catch (error) {
      // The service's error carries the status in its text alone.
      if (!/\b404\b/.test(messageOf(error))) throw error;
      throw new Error(
        'The notifications plugin is not installed. Install it, or set clusterHealth.notifications.backstage to false',
      );
    }
  }
}
