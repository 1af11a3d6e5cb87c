import { Severity } from '@cluster-health/backstage-plugin-cluster-health-common';
import { HealthMessage } from '@cluster-health/backstage-plugin-cluster-health-node';
import { NotificationSettings } from '../../config/notificationSettings';
import { bySeverity, isAtLeast } from '../../incidents/severity';
import { inTime } from '../../util/inTime';
import { DAY, SECOND } from '../../util/time';
import { Channel, Round } from '../Channel';
import { composeMessage } from '../composeMessage';
import { Notice, Thread } from '../Notice';
import { nextSent, Sent } from './Sent';

/** The lease is renewed this often while the receiver takes its time. */
const RENEWAL_MS = 5 * SECOND;
/** What ended this long ago is given up, so that a receiver that is never there costs no storage. */
const GIVEN_UP_MS = DAY;
/** After this many, the receiver is taken to be down until the next round. */
const FAILURES_IN_A_ROUND = 3;
/** A long backlog is planned anew this often, so that a new silence holds for the rest of it. */
const ROUND_MS = 5 * SECOND;

export interface Delivery {
  recipients: string[];
  /** False only for the end of a fault that came and went before anyone was told. */
  wasTold: boolean;
  settings: NotificationSettings;
  signal: AbortSignal;
}

interface Update {
  thread: Thread<Sent>;
  message: HealthMessage;
  sent: Sent;
}

function byUrgency({ message: a }: Update, { message: b }: Update): number {
  return (
    Number(b.state === 'open') - Number(a.state === 'open') || bySeverity(a, b)
  );
}

/** A receiver that keeps what it is sent, and so is told of each change once. */
export abstract class InboxChannel implements Channel<Sent> {
  abstract readonly id: string;
  abstract readonly task: string;
  protected abstract readonly timeoutMs: number;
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

  isFinished({ state, notices }: Thread<Sent>, now: number): boolean {
    if (state?.state === 'resolved' && !state.unsure) return true;
    return notices.every(
      ({ ended, silenced, held }) =>
        !silenced && !held && now - (ended?.at ?? now) > GIVEN_UP_MS,
    );
  }

  async deliver(round: Round<Sent>): Promise<void> {
    const { threads, minSeverity, save, signal } = round;
    const startedAt = Date.now();
    const updates = Map.groupBy(
      threads
        .flatMap(thread => this.updateOf(thread, minSeverity, startedAt) ?? [])
        .sort(byUrgency),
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
      const record = (unsure?: boolean) =>
        save(
          group.map(({ thread, sent }) => ({
            ...thread,
            state: { ...sent, unsure },
          })),
        );
      await record(true);
      try {
        await this.sendInTime(group, round);
      } catch (error) {
        this.failedAt.set(id, Date.now());
        failures.push(error);
        continue;
      }
      await record();
    }
    if (failures.length) throw failures[0];
  }

  private updateOf(
    thread: Thread<Sent>,
    minSeverity: Severity,
    now: number,
  ): Update | undefined {
    const message = composeMessage(thread, this.portal);
    const sent = message && nextSent(thread, message, now);
    if (!sent) return undefined;
    const open = sent.state === 'open';
    if (open && !isAtLeast(sent.severity, minSeverity)) return undefined;
    // A resolution or a correction must reach whoever the worst message may have reached.
    const { severity } = open && !thread.state?.unsure ? message : sent;
    return { thread, message: { ...message, severity }, sent };
  }

  /** One call for all recipients, so that a person in two of the groups is told once. */
  private async sendInTime(
    group: readonly Update[],
    { settings, save }: Round<Sent>,
  ): Promise<void> {
    const recipients = group.map(each => each.thread.recipient);
    const wasTold = group.some(({ sent }) => sent.untold?.length !== sent.size);
    // A lost lease shows when the outcome is recorded.
    const renewal = setInterval(
      () => save([]).catch(() => {}),
      RENEWAL_MS,
    ).unref();
    try {
      await inTime(this.timeoutMs, signal =>
        this.send(group[0].message, { recipients, wasTold, settings, signal }),
      );
    } finally {
      clearInterval(renewal);
    }
  }
}
