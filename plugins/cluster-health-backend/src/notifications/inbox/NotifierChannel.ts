import { Severity } from '@cluster-health/backstage-plugin-cluster-health-common';
import {
  HealthMessage,
  Notifier,
} from '@cluster-health/backstage-plugin-cluster-health-node';
import { NotificationSettings } from '../../config/notificationSettings';
import { SECOND } from '../../util/time';
import { EVERYONE } from '../Channel';
import { Delivery, InboxChannel } from './InboxChannel';

/** A notifier that a module has added. */
export class NotifierChannel extends InboxChannel {
  readonly id: string;
  readonly task: string;
  protected readonly timeoutMs = 15 * SECOND;

  constructor(
    private readonly notifier: Notifier,
    portal: string,
  ) {
    super(portal);
    this.id = `notifier:${notifier.id}`;
    this.task = `notify through the notifier '${notifier.id}'`;
  }

  minSeverity(settings: NotificationSettings): Severity {
    return settings.minSeverity ?? 'critical';
  }

  async recipientsOf(): Promise<string[]> {
    return [EVERYONE];
  }

  protected async send(
    message: HealthMessage,
    { settings: { fallback }, signal }: Delivery,
  ): Promise<void> {
    const owners =
      fallback && !message.owners.length ? [fallback] : message.owners;
    await this.notifier.send({ ...message, owners }, { signal });
  }
}
