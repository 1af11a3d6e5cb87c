import { LoggerService } from '@backstage/backend-plugin-api';
import { Config } from '@backstage/config';
import { NotificationService } from '@backstage/plugin-notifications-node';
import { Severity } from '@cluster-health/backstage-plugin-cluster-health-common';
import { HealthMessage } from '@cluster-health/backstage-plugin-cluster-health-node';
import { NotificationSettings } from '../../config/notificationSettings';
import { messageOf } from '../../util/messageOf';
import { MINUTE, SECOND } from '../../util/time';
import { Round } from '../Channel';
import { BROADCAST, Notice } from '../Notice';
import { Delivery, InboxChannel } from './InboxChannel';
import { People } from './People';
import { Sent } from './Sent';

const SEVERITIES = {
  critical: 'critical',
  warning: 'high',
  info: 'normal',
} as const;

/** After a start, the catalog gets this long to name an owner before everyone is told. */
const CATALOG_WAIT_MS = MINUTE;
/** How long to leave a notifications plugin alone that is not there. */
const ABSENT_MS = { first: 2 * SECOND, longest: 5 * MINUTE };

const WHY_EVERYONE =
  'Everyone is told, because no owner can be. Give the cluster an owner, or set clusterHealth.notifications.fallback.';

interface Options {
  notifications: NotificationService;
  people: People;
  config: Config;
  logger: LoggerService;
  portal: string;
}

/** Backstage's notifications, where one with the same scope replaces the last. */
export class BackstageChannel extends InboxChannel {
  readonly id = 'backstage';
  readonly task = "notify through Backstage's notifications";
  /**
   * The answer waits for processors: Slack's lets ten messages a minute through. A request
   * cannot be withdrawn, so one that is given up and sent again is posted twice.
   */
  protected readonly timeoutMs = 4 * MINUTE;
  private readonly startedAt = Date.now();
  private absent?: { pauseMs: number; until: number };

  constructor(private readonly options: Options) {
    super(options.portal);
  }

  minSeverity({
    backstage,
    minSeverity = 'warning',
  }: NotificationSettings): Severity | undefined {
    return backstage ? minSeverity : undefined;
  }

  /** The owners; if none of them is sure to hear, the fallback too; and after that, everyone. */
  async recipientsOf(
    { owners, dueAt, ended }: Notice,
    { fallback }: NotificationSettings,
  ): Promise<string[]> {
    const recipients = new Set<string>();
    for (const candidates of [owners, fallback ? [fallback] : []]) {
      let heard = false;
      for (const each of candidates) {
        const { possible, certain } = await this.options.people.reachOf(each);
        if (possible) recipients.add(each);
        heard ||= certain;
      }
      if (heard) return [...recipients];
    }
    const broadcastAt = Math.max(dueAt, this.startedAt + CATALOG_WAIT_MS);
    if (!ended && broadcastAt <= Date.now()) recipients.add(BROADCAST);
    return [...recipients];
  }

  async deliver(round: Round<Sent>): Promise<void> {
    if (this.absent && Date.now() < this.absent.until) return;
    try {
      await super.deliver(round);
    } catch (error) {
      // The service's error carries the status in its text alone.
      if (!/\bstatus 404\b/.test(messageOf(error))) throw error;
      if (!this.absent) {
        this.options.logger.warn(
          'The notifications plugin is not installed, so no inbox is told. Install it, or set clusterHealth.notifications.backstage to false',
        );
      }
      const pauseMs = this.absent
        ? Math.min(this.absent.pauseMs * 2, ABSENT_MS.longest)
        : ABSENT_MS.first;
      this.absent = { pauseMs, until: Date.now() + pauseMs };
    }
  }

  protected async send(
    message: HealthMessage,
    { recipients, wasTold }: Delivery,
  ): Promise<void> {
    const toEveryone = recipients.includes(BROADCAST);
    const { title, description, link } = toEveryone
      ? this.forEveryone(message)
      : message;
    await this.options.notifications.send({
      recipients: toEveryone
        ? { type: 'broadcast' }
        : { type: 'entity', entityRef: recipients },
      payload: {
        title,
        description,
        link,
        // A processor's minSeverity must let a resolution through if, and only if, it let the fault through.
        severity: wasTold ? SEVERITIES[message.severity] : 'normal',
        scope: `cluster-health:${message.id}`,
        topic: 'Cluster health',
      },
    });
    this.absent = undefined;
  }

  /** Where a policy says who may see a cluster, a broadcast names nothing. */
  private forEveryone({
    state,
    title,
    description,
    link,
  }: HealthMessage): Pick<HealthMessage, 'title' | 'description' | 'link'> {
    if (!this.options.config.getOptionalBoolean('permission.enabled'))
      return { title, description: `${description} ${WHY_EVERYONE}`, link };
    return {
      title: `${state === 'open' ? '' : 'Ended: '}A cluster without an owner needs attention`,
      description: WHY_EVERYONE,
      link: this.options.portal,
    };
  }
}
