import type { Coverage } from '@cluster-health/backstage-plugin-cluster-health-common';
import { isDeepStrictEqual } from 'node:util';
import { ClusterState } from '../../core/ClusterState';
import { kindId } from '../../core/Kind';
import { Probes } from '../../core/Probes';
import { Query } from '../../core/Query';
import { Registry } from '../../core/Registry';
import { earliest } from '../../core/time';
import { APIService } from '../../model/kinds/apiServer';
import { Lease } from '../../model/kinds/core';
import { ChangeLog } from './changes/ChangeLog';
import { ApiClient } from './connection/ApiClient';
import { ClusterConnection } from './connection/ClusterConnection';
import { DEFAULT_TIMINGS, Timings } from './connection/Timings';
import { within } from './queue/waiting';
import { Feed, FeedHooks, MinorChange, Replacement } from './feeds/Feed';
import { partsOf } from './feeds/FeedQuery';
import { SupportingFeeds } from './feeds/SupportingFeeds';
import { WatchedFeeds } from './feeds/WatchedFeeds';
import { LeaseGuard } from './LeaseGuard';
import { PodLogs } from './probes/PodLogs';
import { Prober } from './probes/Prober';

/** So many passing warnings may be the start of something. */
const PASSING_LIMIT = 5;

/** Everything that is being read of one cluster. */
export class LiveCluster {
  readonly client: ApiClient;
  readonly watched: WatchedFeeds;
  readonly supporting: SupportingFeeds;
  readonly leases: LeaseGuard;
  readonly prober: Prober;
  readonly changes: ChangeLog;
  /** When the first change came since the state was last put together, by this machine's clock. */
  changedAt = Infinity;
  /** How many passing warnings came since then. A few change no verdict. */
  passing = 0;
  readonly noteChange: FeedHooks['onChange'];
  readonly podLogs: PodLogs;
  private readonly waiters = new Set<() => void>();

  constructor(
    connection: ClusterConnection,
    readonly registry: Registry,
    options: {
      metrics?: boolean;
      deprecatedApis?: Probes['deprecatedApis'];
      timings?: Partial<Timings>;
    },
    notify: (minor?: MinorChange) => void = () => {},
  ) {
    const onChange: FeedHooks['onChange'] = (minor, at = Date.now()) => {
      if (minor === 'passing' && this.passing++ < PASSING_LIMIT) {
        notify(minor);
        return;
      }
      this.changedAt = Math.min(this.changedAt, at);
      notify(minor && 'warning');
    };
    this.noteChange = onChange;
    const onIdle = () => this.waiters.forEach(check => check());
    this.client = new ApiClient(connection, {
      ...DEFAULT_TIMINGS,
      ...options.timings,
    });
    this.changes = new ChangeLog(registry, this.client.clock, () => [
      ...this.watched.all,
      ...this.supporting.all,
    ]);
    const onReplace = (feed: Feed, replacement: Replacement) =>
      this.changes.note(feed, replacement);
    this.leases = new LeaseGuard(
      this.client,
      () => this.watched.of(Lease),
      onChange,
    );
    this.watched = new WatchedFeeds(this.client, registry.kinds, {
      onChange,
      onIdle,
      onReplace,
      onRecovery: () => this.retryNow(),
      isLeaseChange: (before, after) =>
        this.leases.isChange(before as Lease, after as Lease),
    });
    this.supporting = new SupportingFeeds(
      this.client,
      registry,
      () =>
        [...this.watched.of(APIService).store.objects.values()] as APIService[],
      { onChange, onIdle, onReplace },
    );
    this.prober = new Prober(this.client, {
      metrics: options.metrics ?? true,
      deprecatedApis: options.deprecatedApis,
      webhooks: () => this.watched.webhooks,
      leasesProvedAt: () => this.watched.of(Lease).proof.at,
      onChange,
    });
    this.podLogs = new PodLogs(this.client, registry, onChange);
  }

  get dirty(): boolean {
    return this.changedAt < Infinity;
  }

  forgetChanges(): void {
    this.changedAt = Infinity;
    this.passing = 0;
  }

  /** The feeds that the last judgement rests on. */
  get feeds(): Feed[] {
    return [...this.watched.all, ...this.supporting.needed];
  }

  /** The oldest proof among `feeds`, by this machine's clock. */
  provedAt(feeds = this.feeds): number {
    return earliest(feeds.map(feed => feed.proof.at)) ?? this.client.heardAt;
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
    await within(met, ms, this.client.lane.clock);
    this.waiters.delete(check);
  }

  close(): void {
    this.client.close();
    for (const feed of this.watched.all) feed.stop();
    this.supporting.stop();
    this.waiters.forEach(check => check());
  }

  /** What let one kind back in, be it a restart or a grant, probably lets the others in too. */
  private retryNow(): void {
    for (const feed of this.feeds) if (feed.status.failing) feed.retryNow();
    this.supporting.retryNow();
    this.prober.retryNow();
  }

  private coverage(): Coverage[] {
    const { doubt } = this.leases;
    return [
      ...this.watched.all.map(({ query, coverage }) =>
        query.kind.id === Lease.id && doubt && coverage.state === 'read'
          ? { ...coverage, ...doubt.coverage }
          : coverage,
      ),
      ...this.supporting.coverage,
      ...this.prober.coverage,
      ...this.podLogs.coverage,
    ];
  }

  /** False if the state still reports on reads that the checks have stopped asking for, or the reverse. */
  covers(state: ClusterState): boolean {
    const coverage = this.coverage();
    return (
      coverage.length === state.coverage.size &&
      coverage.every(each =>
        isDeepStrictEqual(each, state.coverage.get(kindId(each))),
      )
    );
  }

  /** Built anew each time, so that feeds which overlap, or are dropped, need no bookkeeping. */
  assemble(unconfirmed: readonly Lease[]): ClusterState {
    const state = new ClusterState(this.registry);
    this.forgetChanges();
    for (const [kind, object] of this.supporting.polled)
      state.put(kind, object);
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
    state.probes = {
      ...this.prober.probes,
      polled: true,
      credential: this.client.credentialValidity,
    };
    state.logs.push(...this.podLogs.digests);
    return state;
  }
}
