import { Severity } from '@cluster-health/backstage-plugin-cluster-health-common';
import { HealthMessage } from '@cluster-health/backstage-plugin-cluster-health-node';
import { NotificationSettings } from '../../config/notificationSettings';
import { groupBy } from '../../util/groupBy';
import { inTime } from '../../util/inTime';
import { SECOND } from '../../util/time';
import { Channel, Round } from '../Channel';
import { composeMessage } from '../composeMessage';
import { Notice, Thread } from '../Notice';
import { isNews, Sent } from './isNews';

const SEND_TIMEOUT_MS = 15 * SECOND;
/** After this many, the receiver is taken to be down until the next round. */
const FAILURES_IN_A_ROUND = 3;
/** A long backlog is planned anew this often, so that a new silence holds for the rest of it. */
const ROUND_MS = 5 * SECOND;

export interface Delivery {
  recipients: string[];
  settings: NotificationSettings;
  signal: AbortSignal;
}

interface Update {
  thread: Thread<Sent>;
  message: HealthMessage;
  sent: Sent;
}

/** A receiver that keeps what it is sent, and so is told of each change once. */
export abstract class InboxChannel implements Channel<Sent> {
  abstract readonly id: string;
  abstract readonly label: string;
  private failedAt = new Map<string, number>();

  constructor(private readonly portal: string) {}

  abstract minSeverity(settings: NotificationSettings): Severity | undefined;

  abstract recipientsOf(
    notice: Notice,
    settings: NotificationSettings,
  ): Promise<string[]>;

  protected abstract send(
    message: HealthMessage,
    delivery: Delivery,
  ): Promise<void>;

  mayDigest(): boolean {
    return true;
  }

  isFinished({ state }: Thread<Sent>): boolean {
    return state?.state === 'resolved';
  }

  async deliver({
    threads,
    settings,
    save,
    signal,
  }: Round<Sent>): Promise<void> {
    const startedAt = Date.now();
    const updates = groupBy(
      threads.flatMap(thread => this.updateOf(thread, startedAt) ?? []),
      each => each.message.id,
    );
    this.failedAt = new Map(
      [...this.failedAt].filter(([id]) => updates.has(id)),
    );
    // A message that the receiver always refuses goes last, so that it blocks no other.
    const queue = [...updates].sort(
      ([a], [b]) => (this.failedAt.get(a) ?? 0) - (this.failedAt.get(b) ?? 0),
    );

    const failures: unknown[] = [];
    for (const [id, group] of queue) {
      if (
        signal.aborted ||
        failures.length >= FAILURES_IN_A_ROUND ||
        Date.now() - startedAt > ROUND_MS
      )
        break;
      try {
        await this.sendInTime(group, settings);
      } catch (error) {
        this.failedAt.set(id, Date.now());
        failures.push(error);
        continue;
      }
      await save(group.map(({ thread, sent }) => ({ ...thread, state: sent })));
    }
    if (failures.length) throw failures[0];
  }

  private updateOf(thread: Thread<Sent>, now: number): Update | undefined {
    const message = composeMessage(thread, this.portal);
    if (!message) return undefined;
    const sent = {
      at: now,
      state: message.state,
      severity: message.severity,
      size: thread.notices.length,
    };
    return isNews(sent, thread.state) ? { thread, message, sent } : undefined;
  }

  /** One call for all recipients, so that a person in two of the groups is told once. */
  private async sendInTime(
    group: readonly Update[],
    settings: NotificationSettings,
  ): Promise<void> {
    const recipients = group.map(each => each.thread.recipient);
    await inTime(SEND_TIMEOUT_MS, signal =>
      this.send(group[0].message, { recipients, settings, signal }),
    );
  }
}
