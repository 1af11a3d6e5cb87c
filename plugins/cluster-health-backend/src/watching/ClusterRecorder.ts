import {
  ClusterWatch,
  ObservedChange,
  Reading,
  WatchOptions,
} from '@cluster-health/engine';
import { Limit } from 'p-limit';
import { Context } from '../context/Context';
import { CHANGE_LIMIT } from '../database/PlatformChangeStore';
import { Claim } from '../database/ReplicaStore';
import { VerdictStore } from '../database/VerdictStore';
import { FoundCluster } from '../discovery/ClusterSource';
import { messageOf } from '../util/messageOf';
import { Differ } from './Differ';
import { openWatch } from './openWatch';
import { PushedWatches } from './PushedWatches';
import { ReadabilityLog } from './ReadabilityLog';

const NOT_CURRENT = 'Its data has not been proved current lately.';

export interface RecorderTools extends Pick<
  Context,
  'settings' | 'signal' | 'logger'
> {
  store: VerdictStore;
  pushed: PushedWatches;
  readability: ReadabilityLog;
  /** Bounds the writes of all clusters, so that the API gets its turn at the database. */
  writes: Limit;
}

/**
 * Watches one cluster and stores its readings. Only the latest unwritten
 * reading is kept, so a database that is slow or away costs no memory.
 */
export class ClusterRecorder {
  private readonly differ = new Differ();
  private watch?: ClusterWatch;
  private endStart?: () => void;
  private unwritten?: Reading;
  /** No later reading repeats these, so they wait apart. */
  private changes: ObservedChange[] = [];
  /** Of the latest reading, written or not. */
  private latest?: { why?: string; observedAt?: number };
  private writing?: Promise<void>;
  private failing = false;
  private stopped = false;
  /** The stored `observedAt`, while what is stored is a verdict rather than an error. */
  private storedAt?: number;

  constructor(
    readonly claim: Claim,
    private readonly tools: RecorderTools,
  ) {}

  /** Resolves with the first reading, or on `stop`. Rejects if the database cannot be read. */
  async start(cluster: FoundCluster, options: WatchOptions): Promise<void> {
    if (this.stopped) return;
    const openIncidents = await this.tools.store.openDiagnoses(cluster.name);
    const deprecatedApis = await this.tools.store.deprecatedApis(cluster.name);
    if (this.stopped) return;
    await new Promise<void>(resolve => {
      this.endStart = resolve;
      const onReading = (reading: Reading) => {
        this.unwritten = reading;
        this.latest =
          'error' in reading
            ? { why: reading.error }
            : {
                why: reading.verdict.blindSpot,
                observedAt: reading.observedAt,
              };
        this.logReadability();
        if ('verdict' in reading && reading.changes)
          this.changes = [...this.changes, ...reading.changes].slice(
            -CHANGE_LIMIT,
          );
        // While the database is away, the next heartbeat tries again.
        if (!this.failing) this.flush();
        resolve();
      };
      try {
        this.watch = openWatch(
          cluster,
          { ...options, openIncidents, deprecatedApis },
          onReading,
          this.tools.pushed,
        );
      } catch (error) {
        onReading({ error: messageOf(error) });
      }
    });
  }

  async stop(): Promise<void> {
    this.stopped = true;
    this.watch?.stop();
    this.endStart?.();
    await this.writing;
  }

  /**
   * The time up to which the stored verdict may be confirmed by a plain
   * heartbeat. Where more than that is due, it is written instead.
   */
  dueHeartbeat(): number | undefined {
    if (this.unwritten || this.writing) {
      this.flush();
      return undefined;
    }
    const currentAt = this.watch?.currentAt() ?? 0;
    if (this.storedAt === undefined || currentAt <= this.storedAt)
      return undefined;
    if (currentAt - this.storedAt <= this.tools.settings.staleAfterMs)
      return currentAt;
    this.writing = this.run(() => this.resume(currentAt));
    return undefined;
  }

  /** A cluster also becomes unreadable without a reading, as its data ages. */
  logReadability(): void {
    if (!this.latest || this.stopped) return;
    const { why, observedAt = 0 } = this.latest;
    const age = Date.now() - Math.max(observedAt, this.watch?.currentAt() ?? 0);
    this.tools.readability.note(
      this.claim.cluster,
      why ?? (age > this.tools.settings.staleAfterMs ? NOT_CURRENT : undefined),
    );
  }

  confirmed(time: number): void {
    if (this.storedAt !== undefined)
      this.storedAt = Math.max(this.storedAt, time);
  }

  /** Ends a stale stretch, which goes into the history as unobserved. */
  private async resume(observedAt: number): Promise<void> {
    await this.tools.store.record(this.claim, { observedAt }, Date.now());
    this.confirmed(observedAt);
    this.tools.signal.changed();
  }

  private flush(): void {
    if (!this.stopped) this.writing ??= this.run(() => this.writeLatest());
  }

  private async run(write: () => Promise<void>): Promise<void> {
    try {
      await this.tools.writes(write);
      this.failing = false;
    } catch (error) {
      if (!this.failing) {
        // The database's message holds the statement, which may be long.
        const cause = messageOf(error).split(' - ').at(-1);
        this.tools.logger.warn(
          `Could not store cluster '${this.claim.cluster}': ${cause}`,
        );
      }
      this.failing = true;
      this.differ.forget();
    }
    this.writing = undefined;
    if (this.unwritten && !this.failing) this.flush();
  }

  private async writeLatest(): Promise<void> {
    const reading = this.unwritten;
    if (!reading || this.stopped) return;
    const { update, urgent, commit } = this.differ.compare(reading);
    // A reading that waited for the database has been current since.
    if (update.observedAt) {
      update.observedAt = Math.max(
        update.observedAt,
        this.watch?.currentAt() ?? 0,
      );
    }
    const { changes } = this;
    const held = await this.tools.store.record(
      this.claim,
      { ...update, changes },
      Date.now(),
    );
    const written = new Set(changes);
    this.changes = this.changes.filter(each => !written.has(each));
    if (this.unwritten === reading) this.unwritten = undefined;
    if (!held) return;
    commit();
    this.storedAt = update.observedAt;
    this.tools.signal.changed(urgent ? 'status' : 'details');
  }
}
