import type { Coverage } from '@cluster-health/backstage-plugin-cluster-health-common';
import { isDeepStrictEqual } from 'node:util';
import { ClusterState } from '../../core/ClusterState';
import { kindId } from '../../core/Kind';
import { Query } from '../../core/Query';
import { earliest } from '../../core/time';
import { Judgement } from '../../core/Verdict';
import { judge } from '../../judge/judge';
import { Lease } from '../../model/kinds/core';
import { builtIn } from '../../packs';
import { ApiClient } from './connection/ApiClient';
import { ClusterConnection } from './connection/ClusterConnection';
import { Feed } from './feeds/Feed';
import { partsOf } from './feeds/FeedQuery';
import { SupportingFeeds } from './feeds/SupportingFeeds';
import { WatchedFeeds } from './feeds/WatchedFeeds';
import { LeaseGuard } from './LeaseGuard';
import { PodLogs } from './probes/PodLogs';
import { Prober } from './probes/Prober';
import { DEFAULT_TIMINGS } from './Timings';
import { LiveOptions } from './types';
import { within } from './waiting';

/** Enough for the longest chain: webhook, endpoints, workload, pods, rights, log. */
const ROUND_LIMIT = 8;

export interface Examination {
  state: ClusterState;
  judgement: Judgement;
  /** By the cluster's clock. */
  now: number;
  /** `LiveCluster.provedAt` when the state was put together. */
  provedAt: number;
}

interface ExamineOptions {
  /** How long each round waits for its reads. */
  patienceMs: number;
  /** For a cluster that was read once. Without it, the time is the present and expiries are confirmed. */
  at?: number;
  firstSeen?: ReadonlyMap<string, number>;
}

/** Everything that is being read of one cluster, and the way from there to a judgement. */
export class LiveCluster {
  readonly client: ApiClient;
  readonly watched: WatchedFeeds;
  readonly supporting: SupportingFeeds;
  readonly leases: LeaseGuard;
  readonly prober: Prober;
  /** Something has changed since the state was last put together. */
  dirty = false;
  /** How long the last judgement kept the process busy. */
  costMs = 0;
  private readonly podLogs: PodLogs;
  private readonly waiters = new Set<() => void>();

  constructor(
    connection: ClusterConnection,
    private readonly options: LiveOptions,
    notify: (warning?: boolean) => void = () => {},
  ) {
    const onChange = (warning?: boolean) => {
      this.dirty = true;
      notify(warning);
    };
    const onIdle = () => this.waiters.forEach(check => check());
    this.client = new ApiClient(connection, {
      ...DEFAULT_TIMINGS,
      ...options.timings,
    });
    this.leases = new LeaseGuard(
      this.client,
      () => this.watched.of(Lease),
      onChange,
    );
    this.watched = new WatchedFeeds(this.client, {
      onChange,
      onIdle,
      onRecovery: () => this.retryNow(),
      isLeaseChange: (before, after) =>
        this.leases.isChange(before as Lease, after as Lease),
    });
    this.supporting = new SupportingFeeds(this.client, { onChange, onIdle });
    this.prober = new Prober(this.client, {
      metrics: options.metrics ?? true,
      webhooks: () => this.watched.webhooks,
      leasesProvedAt: () => this.watched.of(Lease).proof.at,
      onChange,
    });
    this.podLogs = new PodLogs(this.client, onChange);
  }

  /** The feeds that the last judgement rests on. */
  get feeds(): Feed[] {
    return [...this.watched.all, ...this.supporting.wanted];
  }

  /** The oldest proof among those feeds, by this machine's clock. */
  get provedAt(): number {
    const proofs = this.feeds.map(feed => feed.proof.at);
    return earliest(proofs) ?? this.client.heardAt;
  }

  /** Why the cluster cannot be read at all. An API server that blames etcd has told enough for a verdict. */
  get outage(): string | undefined {
    return this.prober.blamesEtcd ? undefined : this.watched.outage?.message;
  }

  /** The queries whose every object is at hand. */
  get read(): Query[] {
    const feeds = [...this.watched.all, ...this.supporting.all];
    return [
      ...feeds
        .filter(feed => feed.loaded || feed.absent)
        .flatMap(feed => partsOf(feed.query)),
      ...this.supporting.empty,
    ];
  }

  /** Waits until `condition` holds, which is tested whenever a read ends, or until `ms` have passed. */
  async until(condition: () => boolean, ms: number): Promise<void> {
    let check = () => {};
    const met = new Promise<void>(resolve => {
      check = () => (this.client.closed.aborted || condition()) && resolve();
    });
    this.waiters.add(check);
    check();
    await within(met, ms);
    this.waiters.delete(check);
  }

  /** Judges, fetches what the checks asked for, and judges again, until they ask for nothing new. */
  async examine({
    patienceMs,
    at,
    firstSeen,
  }: ExamineOptions): Promise<Examination> {
    for (let round = 1; ; round++) {
      const started = performance.now();
      const now = at ?? this.client.clock.now();
      const { unconfirmed = [], work = undefined } =
        at === undefined ? this.leases.review(now) : {};
      const state = this.assemble(unconfirmed);
      state.firstSeen = firstSeen;
      const judgement = judge(state, now, this.options);
      for (const incident of this.options.podLogs ? [] : judgement.incidents)
        incident.evidence = incident.evidence.filter(each => !each.log);
      this.costMs = performance.now() - started;
      const examination = { state, judgement, now, provedAt: this.provedAt };
      if (this.client.closed.aborted || round > ROUND_LIMIT) return examination;

      const reads = work ? [work] : [];
      if (this.supporting.want(judgement.queries))
        reads.push(this.until(() => !this.supporting.loading, patienceMs));
      if (!reads.length && this.options.podLogs)
        reads.push(...this.podLogs.want(judgement.incidents, state));
      if (!reads.length && this.covers(state)) return examination;
      // What the last round asks for is not waited for, and shows in coverage as unread.
      if (round < ROUND_LIMIT) await within(Promise.all(reads), patienceMs);
    }
  }

  close(): void {
    this.client.close();
    for (const feed of [...this.watched.all, ...this.supporting.all])
      feed.stop();
    this.waiters.forEach(check => check());
  }

  /** What let one kind back in, be it a restart or a grant, probably lets the others in too. */
  private retryNow(): void {
    for (const feed of this.feeds) if (feed.status.failing) feed.retryNow();
    this.prober.retryNow();
  }

  private coverage(): Coverage[] {
    const { doubt } = this.leases;
    return [
      ...this.watched.coverage.map(each =>
        each.kind === Lease.kind && doubt && each.state === 'read'
          ? { ...each, ...doubt.coverage }
          : each,
      ),
      ...this.supporting.coverage,
      ...this.prober.coverage,
      ...this.podLogs.coverage,
    ];
  }

  /** False if the state still reports on reads that the checks have stopped asking for, or the reverse. */
  private covers(state: ClusterState): boolean {
    const coverage = this.coverage();
    return (
      coverage.length === state.coverage.size &&
      coverage.every(each =>
        isDeepStrictEqual(each, state.coverage.get(kindId(each))),
      )
    );
  }

  /** Built anew each time, so that feeds which overlap, or are dropped, need no bookkeeping. */
  private assemble(unconfirmed: readonly Lease[]): ClusterState {
    const state = new ClusterState(builtIn);
    this.dirty = false;
    for (const feed of [...this.watched.all, ...this.supporting.all]) {
      for (const object of feed.store.objects.values())
        state.put(feed.query.kind, object);
    }
    for (const query of this.read) state.markRead(query);
    for (const { metadata } of unconfirmed)
      state.remove(Lease, metadata.name, metadata.namespace);
    if (unconfirmed.length) state.markUnread({ kind: Lease });
    for (const each of this.coverage()) state.cover(each);
    for (const [lease, times] of this.leases.handovers)
      state.leaseHandovers.set(lease, times);
    state.probes = { ...this.prober.probes };
    state.logs.push(...this.podLogs.digests);
    return state;
  }
}
