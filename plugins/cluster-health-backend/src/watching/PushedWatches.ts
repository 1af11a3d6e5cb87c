import {
  ClusterWatch,
  Reading,
  Verdict,
  WatchOptions,
} from '@cluster-health/engine';
import pLimit from 'p-limit';
import { Context } from '../context/Context';
import { LastPush, PushStore } from '../database/PushStore';
import { isoTime } from '../util/time';

const LOADS_AT_ONCE = 2;
const SEE_LOG = 'See the log of `cluster-health push` in the cluster.';
const CODE_CHECK =
  'It is code in the portal, and this cluster is judged where it runs.';

interface Followed {
  cluster: string;
  options: WatchOptions;
  onReading(reading: Reading): void;
  /** Tells the reading that was last delivered from any other. */
  delivered?: string;
  observedAt?: number;
  loading?: boolean;
}

/** Makes watches of the pushes in the database, so that they are recorded like any other cluster's readings. */
export class PushedWatches {
  private readonly followed = new Set<Followed>();
  private readonly loads = pLimit(LOADS_AT_ONCE);
  private readonly store: PushStore;

  constructor(private readonly context: Context) {
    this.store = new PushStore(context.db);
  }

  open(
    cluster: string,
    options: WatchOptions,
    onReading: (reading: Reading) => void,
  ): ClusterWatch {
    const watch: Followed = { cluster, options, onReading };
    this.followed.add(watch);
    this.load(watch);
    return {
      currentAt: () => watch.observedAt,
      stop: () => void this.followed.delete(watch),
    };
  }

  /** One query for all clusters, and one more for each that has a new reading. */
  async refresh(): Promise<void> {
    if (!this.followed.size) return;
    const heads = await this.store.heads();
    for (const watch of this.followed) {
      const head = heads.get(watch.cluster) ?? {};
      if (this.keyOf(head) !== watch.delivered) this.load(watch);
      else watch.observedAt = head.observedAt;
    }
  }

  private load(watch: Followed): void {
    if (watch.loading) return;
    watch.loading = true;
    this.loads(async () => {
      // While the database is away, each refresh tries again.
      const last = await this.store.last(watch.cluster).catch(() => undefined);
      watch.loading = false;
      if (!last || !this.followed.has(watch)) return;
      watch.delivered = this.keyOf(last);
      watch.observedAt = last.observedAt;
      watch.onReading(this.readingOf(last, watch.options));
    });
  }

  private keyOf(last: LastPush): string {
    return this.whySilent(last) ?? `reading ${last.readingId}`;
  }

  /** This only names the cause: the card is stale by the age of its data in any case. */
  private whySilent({ receivedAt, observedAt = 0 }: LastPush) {
    if (receivedAt === undefined)
      return `The cluster has not pushed yet. ${SEE_LOG}`;
    const { staleAfterMs } = this.context.settings;
    const now = Date.now();
    return now - receivedAt > staleAfterMs / 3 &&
      now - observedAt > staleAfterMs
      ? `The cluster has not pushed since ${isoTime(receivedAt)}. ${SEE_LOG}`
      : undefined;
  }

  private readingOf(last: LastPush, options: WatchOptions): Reading {
    const { reading, observedAt = 0 } = last;
    const silence = this.whySilent(last);
    if (silence || !reading) return { error: silence ?? SEE_LOG };
    if ('error' in reading) return reading;
    const verdict = this.namingCodeChecks(reading.verdict, options);
    return { ...reading, verdict, observedAt };
  }

  private namingCodeChecks(verdict: Verdict, options: WatchOptions): Verdict {
    const { checks, resourceChecks } = this.context.extensions;
    const skipped = checks
      .filter(({ id }) => !resourceChecks.some(rule => rule.id === id))
      .filter(({ id }) => options.checks?.[id]?.enabled !== false)
      .map(({ id }) => ({ subject: `Check ${id}`, reason: CODE_CHECK }));
    if (!skipped.length) return verdict;
    const unchecked = [...(verdict.unchecked ?? []), ...skipped];
    return { ...verdict, partial: true, unchecked };
  }
}
