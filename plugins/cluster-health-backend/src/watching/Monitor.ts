import { setTimeout as sleep } from 'node:timers/promises';
import { Context } from '../context/Context';
import { InventoryStore } from '../database/InventoryStore';
import { LEASE_MS } from '../database/ReplicaStore';
import { ClusterDiscovery } from '../discovery/ClusterDiscovery';
import { findClusterEntities } from '../discovery/findClusterEntities';
import { kubeconfigSource } from '../discovery/kubeconfigSource';
import { kubernetesConfigSource } from '../discovery/kubernetesConfigSource';
import { KubernetesPluginSource } from '../discovery/KubernetesPluginSource';
import { supplierSource } from '../discovery/supplierSource';
import { messageOf } from '../util/messageOf';
import { repeat } from '../util/repeat';
import { SECOND } from '../util/time';
import { Coordinator } from './Coordinator';

const LISTING_PAUSE_MS = 30 * SECOND;
const STOP_TIMEOUT_MS = 5 * SECOND;

/** The background work of one replica: finding clusters, and watching its share of them. */
export class Monitor {
  /** Rejects if the config of clusters is wrong. */
  static async create(context: Context): Promise<Monitor> {
    const { config, settings, logger, extensions } = context;
    const plugin = new KubernetesPluginSource(context);
    const discovery = await ClusterDiscovery.create({
      declared: [
        kubernetesConfigSource(config, plugin),
        kubeconfigSource(settings),
      ],
      dynamic: [...extensions.suppliers.map(supplierSource), plugin],
      settings,
      logger,
    });
    return new Monitor(context, discovery);
  }

  private readonly stopping = new AbortController();
  private readonly coordinator: Coordinator;
  private rounds?: Promise<void>;
  private renewals?: Promise<void>;
  private startedAt = 0;

  private constructor(
    private readonly context: Context,
    private readonly discovery: ClusterDiscovery,
  ) {
    this.coordinator = new Coordinator(context, discovery);
  }

  /** Resolves once the clusters in config are in the database, so that the API lists them. */
  async start(): Promise<void> {
    const { discovery, coordinator, context } = this;
    this.startedAt = Date.now();
    for (const source of discovery.sources) {
      this.keepDoing(`list the clusters of ${source.label}`, () =>
        discovery.refresh(source),
      );
    }
    await new Promise<void>(resolve => {
      this.rounds = this.keepDoing(
        'coordinate through the database',
        async () => {
          // Sources that answer at once get into the first round.
          await sleep(0);
          await coordinator.round().finally(resolve);
        },
        () => Math.min(LEASE_MS / 3, context.settings.staleAfterMs / 4),
      );
    });
    this.renewals = this.keepDoing(
      "renew this replica's lease",
      () => coordinator.keepLease(),
      () => LEASE_MS / 6,
    );
    this.keepDoing("look up the clusters' catalog entities", () =>
      this.linkEntities(),
    );
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    const stopped = Promise.all([this.rounds, this.renewals])
      .then(() => this.coordinator.stop())
      .catch(error =>
        this.context.logger.warn(
          `Could not hand over clusters: ${messageOf(error)}`,
        ),
      );
    await Promise.race([
      stopped,
      sleep(STOP_TIMEOUT_MS, undefined, { ref: false }),
    ]);
  }

  /** Pauses start short, since the catalog and other plugins are still filling just after a start. */
  private keepDoing(
    what: string,
    run: () => Promise<void>,
    longestPauseMs = () => LISTING_PAUSE_MS,
  ): Promise<void> {
    const pauseMs = () =>
      Math.min(longestPauseMs(), 500 + (Date.now() - this.startedAt) / 4);
    return repeat({
      what,
      run,
      pauseMs,
      logger: this.context.logger,
      signal: this.stopping.signal,
    });
  }

  private async linkEntities(): Promise<void> {
    const { db, settings, signal } = this.context;
    const entityOf = await findClusterEntities(this.context, settings);
    if (await new InventoryStore(db).linkEntities(entityOf)) signal.changed();
  }
}
