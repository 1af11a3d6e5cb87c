import { Severity } from '@cluster-health/backstage-plugin-cluster-health-common';
import { NotificationSettings } from '../config/notificationSettings';
import { Context } from '../context/Context';
import { isAtLeast } from '../incidents/severity';
import { repeat } from '../util/repeat';
import { MINUTE, SECOND } from '../util/time';
import { Channel } from './Channel';
import { Thread } from './Notice';
import { NoticeFinder } from './NoticeFinder';
import { Addressed, planThreads, refreshThreads } from './planThreads';
import { ThreadStore } from './ThreadStore';

const PAUSE_MS = 2 * SECOND;
const LONGEST_PAUSE_MS = 10 * SECOND;
/** Allows for slow commits, and for replicas whose clocks differ. */
const OVERLAP_MS = MINUTE;

/**
 * Keeps one channel up to date. Each round compares the stored incidents with what the
 * channel has said, so a crash or an outage at any point only delays a message.
 */
export class Dispatcher<State> {
  private readonly store: ThreadStore<State>;
  private readonly finder: NoticeFinder;
  private pauseMs = PAUSE_MS;
  private discardedAt = 0;

  constructor(
    private readonly channel: Channel<State>,
    private readonly context: Pick<
      Context,
      'db' | 'links' | 'logger' | 'settings'
    >,
    private readonly onFailure = () => {},
  ) {
    this.store = new ThreadStore(context.db, channel.id);
    this.finder = new NoticeFinder(context);
  }

  async run(signal: AbortSignal): Promise<void> {
    await repeat({
      what: this.channel.task,
      run: async () => {
        this.pauseMs = Math.min(this.pauseMs * 2, LONGEST_PAUSE_MS);
        await this.round(signal);
        this.pauseMs = PAUSE_MS;
      },
      pauseMs: () => this.pauseMs,
      logger: this.context.logger,
      signal,
    });
    // If this fails, the lease runs out by itself.
    await this.store.release().catch(() => {});
  }

  async round(signal: AbortSignal): Promise<void> {
    const settings = this.context.settings.current.notifications;
    const minSeverity = settings.enabled && this.channel.minSeverity(settings);
    if (!minSeverity) return this.rest();
    const plannedAt = await this.store.acquire().catch(error => {
      // While the database is away, no watcher can store what it sees.
      this.finder.forget();
      throw error;
    });
    if (plannedAt === undefined) return this.finder.forget();
    try {
      return await this.channel.deliver({
        settings,
        minSeverity,
        threads: await this.plan(settings, minSeverity, plannedAt - OVERLAP_MS),
        signal,
        save: changed => this.store.save(changed),
        onFailure: this.onFailure,
      });
    } catch (error) {
      this.onFailure();
      throw error;
    }
  }

  private async rest(): Promise<void> {
    this.finder.forget();
    if (Date.now() - this.discardedAt < MINUTE) return;
    await this.store.discard();
    this.discardedAt = Date.now();
  }

  /** The plan is stored before anything is sent, so that a retry has the same subject and replaces the first try. */
  private async plan(
    settings: NotificationSettings,
    minSeverity: Severity,
    endedAfter: number,
  ): Promise<Thread<State>[]> {
    const { channel, store } = this;
    const now = Date.now();
    const stored = await store.load();
    const known = stored.flatMap(each => each.notices);
    const notices = await this.finder.find({
      settings,
      known,
      endedAfter,
      now,
    });

    const addressed: Addressed[] = [];
    for (const notice of notices) {
      if (!isAtLeast(notice.severity, minSeverity)) continue;
      if (notice.ended && notice.ended.at <= endedAfter) continue;
      for (const recipient of await channel.recipientsOf(notice, settings))
        addressed.push({ notice, recipient });
    }
    const threads = planThreads(refreshThreads(stored, notices), addressed, {
      thresholdOf: check =>
        channel.mayDigest(check) ? settings.digestThreshold : Infinity,
      now,
    }).map(thread => {
      const over = thread.notices.every(
        ({ ended }) => ended && ended.at < endedAfter - OVERLAP_MS,
      );
      return over && channel.isFinished(thread, now)
        ? { ...thread, notices: [] }
        : thread;
    });
    await store.save(threads, now);
    return threads.filter(each => each.notices.length > 0);
  }
}
