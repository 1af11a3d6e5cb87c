import type {
  ClusterObjects,
  Status,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { createHash } from 'node:crypto';
import { distinct } from '../core/collections';
import { earliest, HOUR, SECOND } from '../core/time';
import { Verdict } from '../core/Verdict';
import { judge } from '../judge/judge';
import { tabulate } from '../judge/tabulate';
import { ClusterConnection } from '../sources/live/connection/ClusterConnection';
import { asReadError } from '../sources/live/connection/ReadError';
import { silenceWithin, Timings } from '../sources/live/connection/Timings';
import { jitter, within } from '../sources/live/queue/waiting';
import { Feed, MinorChange } from '../sources/live/feeds/Feed';
import { LiveCluster } from '../sources/live/LiveCluster';
import { Examination, examine } from './examine';
import { Gaps, OpenIncidents } from './OpenIncidents';
import { registryFor } from './registryFor';
import { ClusterWatch, Reading, WatchOptions } from './types';

/** Judging takes at most about a fifth of the time, however much changes. */
const REST_FACTOR = 4;

/**
 * Passing warnings and routine judgements seldom change a verdict. For each cluster in the process, they
 * wait for `ms`, or for some `judgements` if that is longer. So their cost grows neither with the fleet nor in an outage.
 */
const SLACK = { ms: 100, judgements: 10 };
let watchers = 0;

function digestOf(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('base64');
}

/** Leaves out what moves without anything having happened. */
function digestOfTables({ asOf, leases, ...tables }: ClusterObjects): string {
  const leaseRows = leases.rows.map(row => ({ ...row, renewedAt: undefined }));
  return digestOf([tables, leaseRows, leases.total]);
}

/** Decides when a watched cluster is judged, and which judgements are news. */
export class ClusterWatcher implements ClusterWatch {
  private readonly cluster: LiveCluster;
  private readonly incidents: OpenIncidents;
  private readonly timings: Timings;
  private timer?: NodeJS.Timeout;
  private leaseTimer?: NodeJS.Timeout;
  private dueAt = Infinity;
  private costMs = 0;
  private restUntil = 0;
  private judging = true;
  /** The next judgement may change the status. */
  private urgent = true;
  /** When the first change came that is in no verdict yet. Proofs vouch for the last verdict only up to then. */
  private outdatedAt = Infinity;
  /** The feeds on which that verdict rests. */
  private basis: Feed[] = [];
  /** Since the tables were last made, more than Events has changed. */
  private tablesDue = true;
  private tabulatedAt = 0;
  private last?: { digest: string; failed: boolean };
  private status?: Status;
  private knownCurrentAt = 0;

  constructor(
    connection: ClusterConnection,
    private readonly options: WatchOptions,
    private readonly onReading: (reading: Reading) => void,
  ) {
    const { staleAfterSeconds } = options;
    const timings = {
      ...(staleAfterSeconds && {
        silence: silenceWithin(staleAfterSeconds * SECOND),
      }),
      ...options.timings,
    };
    this.cluster = new LiveCluster(
      connection,
      registryFor(options),
      { ...options, timings },
      minor => this.onChange(minor),
    );
    this.timings = this.cluster.client.timings;
    this.incidents = new OpenIncidents(
      this.cluster.registry.checks,
      options.openIncidents,
      options,
    );
  }

  async start(): Promise<void> {
    const { cluster } = this;
    watchers++;
    cluster.client.closed.addEventListener('abort', () => watchers--);
    for (const feed of cluster.watched.all) feed.follow();
    const probed = cluster.prober.probe();
    await cluster.until(
      () =>
        cluster.watched.all.every(
          feed => feed.loaded || feed.absent || feed.status.lost,
        ),
      HOUR,
    );
    void probed.then(() => cluster.prober.follow());
    await within(probed, this.timings.behind);
    await this.run();
  }

  currentAt(): number | undefined {
    if (this.last?.failed === false && !this.stopped) {
      this.knownCurrentAt = Math.max(
        this.knownCurrentAt,
        Math.min(this.cluster.provedAt(this.basis), this.outdatedAt),
      );
    }
    return this.knownCurrentAt || undefined;
  }

  stop(): void {
    this.cluster.close();
    clearTimeout(this.timer);
    clearTimeout(this.leaseTimer);
  }

  private get stopped(): boolean {
    return this.cluster.client.closed.aborted;
  }

  private get slackMs(): number {
    const each = Math.max(SLACK.ms, SLACK.judgements * this.costMs);
    return Math.min(watchers * each, 3 * this.timings.rejudge);
  }

  private onChange(minor?: MinorChange): void {
    const { debounce } = this.timings;
    if (minor === 'passing') {
      this.schedule(Math.max(debounce, this.slackMs));
      return;
    }
    this.outdatedAt = Math.min(this.outdatedAt, this.cluster.changedAt);
    this.tablesDue ||= !minor;
    if (!minor || this.status !== 'critical') this.hurry();
    this.schedule(debounce);
  }

  private hurry(): void {
    this.urgent = true;
    this.cluster.client.lane.hurry();
  }

  private schedule(ms: number): void {
    const at = Math.max(Date.now() + ms, this.restUntil);
    if (this.judging || this.stopped || at >= this.dueAt) return;
    clearTimeout(this.timer);
    this.dueAt = at;
    this.timer = setTimeout(() => this.run(), Math.max(0, at - Date.now()));
  }

  private async run(): Promise<void> {
    const { cluster, timings } = this;
    let wait = Infinity;
    this.judging = true;
    // Time alone may have changed the verdict, as when a grace period ends.
    this.outdatedAt = Math.min(this.outdatedAt, Date.now());
    this.dueAt = Infinity;
    try {
      wait = await this.look();
    } catch (error) {
      this.fail(asReadError(error).message);
    }
    this.judging = false;
    this.restUntil =
      Date.now() + Math.max(2 * timings.debounce, REST_FACTOR * this.costMs);
    const routine = jitter(Math.max(timings.rejudge, this.slackMs));
    this.schedule(cluster.dirty ? timings.debounce : Math.min(wait, routine));
    if (cluster.passing) this.onChange('passing');
  }

  /** Delivers a reading if there is a new one, and returns how soon to look again. */
  private async look(): Promise<number> {
    const { cluster, timings } = this;
    const cutOff = () =>
      cluster.watched.interrupted && !cluster.prober.blamesEtcd;
    if (this.last?.failed && !cutOff()) {
      // The kinds come back one by one, which is no news.
      await cluster.until(
        () => cluster.feeds.every(feed => !feed.busy),
        timings.behind,
      );
    }
    const examination =
      this.stopped || cutOff() ? undefined : await this.examineInTurn();
    this.costMs = examination?.costMs ?? this.costMs;
    if (!examination || cutOff()) {
      cluster.forgetChanges();
      if (cluster.outage) this.fail(cluster.outage);
      return cluster.outage ? Infinity : timings.settle;
    }
    // Waiting for another turn would keep the state of every cluster in memory at once.
    return this.stopped ? Infinity : this.conclude(examination);
  }

  /** The last step of `look`. */
  private conclude(examination: Examination): number {
    const { cluster, timings } = this;
    const { judgement, now } = examination;
    const verdict = this.incidents.update(judgement, this.gaps(examination));
    const graceEnds =
      (judgement.nextAt ?? Infinity) - cluster.client.clock.now() + 1;
    this.urgent = (cluster.dirty && this.urgent) || graceEnds < timings.rejudge;
    cluster.supporting.maintain();
    this.awaitExpiry(now);
    // A look-up that is only slow is no news yet. If it goes on, the last verdict grows stale.
    const waiting = verdict.status === 'unknown' && cluster.supporting.loading;
    if (waiting && this.status === 'healthy') return timings.patience;
    this.status = verdict.status;
    this.outdatedAt = cluster.changedAt;
    this.basis = cluster.feeds;
    this.knownCurrentAt = Math.max(this.knownCurrentAt, examination.provedAt);
    return Math.min(
      this.report(verdict, examination),
      graceEnds,
      cluster.leases.doubt ? timings.behind : Infinity,
    );
  }

  /** Returns how soon to look again, for the sake of the tables. */
  private report(verdict: Verdict, { state, now }: Examination): number {
    const started = performance.now();
    const digest = digestOf(verdict);
    const spacing = this.slackMs;
    const wait = this.tabulatedAt + spacing - Date.now();
    if (wait > 0 && !this.tablesDue && this.last?.digest.startsWith(digest))
      return wait + spacing;
    const objects = tabulate(state, now);
    this.tablesDue &&= this.cluster.dirty;
    this.tabulatedAt = Date.now();
    const changes = this.cluster.changes.take(
      state,
      this.options.platformNamespaces,
    );
    // A change is news even where the verdict is the same.
    if (changes.length && this.last) this.last.digest = '';
    this.deliver(digest + digestOfTables(objects), false, () => ({
      verdict,
      objects,
      observedAt: this.knownCurrentAt,
      ...(changes.length > 0 && { changes }),
    }));
    this.costMs += performance.now() - started;
    return Infinity;
  }

  /** A cluster that is critical has had its look-ups, and must stay current while the others get theirs. */
  private examineInTurn(): Promise<Examination> {
    return this.urgent && this.status !== 'critical'
      ? this.cluster.client.lane.admit('judgement', () => this.examineNow())
      : this.examineNow();
  }

  private async examineNow(): Promise<Examination> {
    const { cluster, incidents, timings } = this;
    const first = this.last?.failed !== false;
    const options = {
      firstSeen: incidents.firstSeen,
      patienceMs: first ? timings.request : timings.patience,
      isUrgent: () => this.urgent,
    };
    const examination = await examine(cluster, this.options, options);
    if (first || !incidents.opensLeaseIncident(examination.judgement))
      return examination;
    // The expiry was confirmed when it happened, but the watch may have stalled during the grace period.
    cluster.leases.distrust();
    const { work } = cluster.leases.review(cluster.client.clock.now());
    const confirmed = !work || (await within(work, options.patienceMs));
    if (confirmed && !cluster.dirty && !cluster.leases.doubt)
      return examination;
    return examine(cluster, this.options, options);
  }

  private gaps({ state }: Examination): Gaps {
    const { feeds, supporting, leases, client, registry } = this.cluster;
    const stale = feeds.filter(feed => feed.stale);
    const unread = feeds.filter(
      ({ loaded, absent, query, status: { lost } }) => {
        const lasting = lost?.forbidden || lost?.details.tooLarge;
        return (
          !loaded && !absent && (!lasting || query.kind.subject !== undefined)
        );
      },
    );
    const since =
      earliest(stale.map(feed => feed.status.behindSince)) ?? Date.now();
    return {
      stale: distinct([
        ...stale.map(feed => registry.nameOf(feed.query.kind)),
        leases.doubt && 'Lease',
      ]),
      unread: distinct(
        [...unread.map(feed => feed.query), ...supporting.unread].map(query =>
          registry.nameOf(query.kind),
        ),
      ),
      denied: supporting.denied,
      whenLastCurrent: () =>
        judge(state, since + client.clock.offsetMs, this.options).incidents,
    };
  }

  /** Wakes at the first deadline, which has usually been moved by then, and judges only if one has passed. */
  private awaitExpiry(judgedAt: number): void {
    const { leases, client } = this.cluster;
    const wait = leases.nextDeadline(judgedAt) - client.clock.now();
    clearTimeout(this.leaseTimer);
    if (wait < 0) {
      this.cluster.noteChange();
      this.schedule(0);
    } else if (wait < HOUR) {
      this.leaseTimer = setTimeout(() => this.awaitExpiry(judgedAt), wait + 1);
    }
  }

  private fail(error: string): void {
    this.status = undefined;
    this.deliver(error, true, () => ({ error }));
  }

  private deliver(
    digest: string,
    failed: boolean,
    reading: () => Reading,
  ): void {
    if (this.stopped || digest === this.last?.digest) return;
    this.last = { digest, failed };
    try {
      this.onReading(reading());
    } catch {
      // The receiver did not take it, so the next reading is delivered even if it is the same.
      this.last.digest = '';
    }
  }
}
