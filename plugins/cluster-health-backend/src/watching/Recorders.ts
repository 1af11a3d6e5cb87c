import { WatchOptions } from '@cluster-health/engine';
import pLimit from 'p-limit';
import { Context } from '../context/Context';
import { Claim } from '../database/ReplicaStore';
import { VerdictStore } from '../database/VerdictStore';
import { Listing } from '../discovery/ClusterDiscovery';
import { FoundCluster } from '../discovery/ClusterSource';
import { digest } from '../util/digest';
import { ClusterRecorder, RecorderTools } from './ClusterRecorder';
import { PushedWatches } from './PushedWatches';
import { ReadabilityLog } from './ReadabilityLog';
import { untilStartedOrSlow } from './untilStartedOrSlow';

/** A cluster that is slow to answer gives up its place after a second, and goes on starting. */
const STARTS_AT_ONCE = 16;
const WRITES_AT_ONCE = 4;

/** The recorders of the clusters that this replica holds. */
export class Recorders {
  private readonly running = new Map<
    string,
    { recorder: ClusterRecorder; setup: string }
  >();
  private readonly starts = pLimit(STARTS_AT_ONCE);
  private readonly tools: RecorderTools;

  constructor(private readonly context: Context) {
    const store = new VerdictStore(context.db, context.settings);
    const pushed = new PushedWatches(context);
    this.tools = {
      ...context,
      store,
      pushed,
      readability: new ReadabilityLog(context.logger),
      writes: pLimit(WRITES_AT_ONCE),
    };
  }

  /** Starts and stops recorders to match `claims`, and restarts those whose set-up has changed. */
  async follow(claims: readonly Claim[], listing: Listing): Promise<void> {
    const wanted = new Map(
      claims.flatMap(claim => {
        const cluster = listing.clusters.get(claim.cluster);
        if (!cluster) return [];
        const options = this.context.settings.watchSettingsOf(cluster.name);
        const setup = digest([claim.token, cluster.access, options]);
        return [[cluster.name, { claim, cluster, options, setup }]];
      }),
    );
    await this.stop(
      name => this.running.get(name)?.setup !== wanted.get(name)?.setup,
    );
    this.tools.readability.keep(wanted);
    for (const [name, { claim, cluster, options, setup }] of wanted) {
      if (this.running.has(name)) continue;
      const recorder = new ClusterRecorder(claim, this.tools);
      this.running.set(name, { recorder, setup });
      this.starts(() => this.start(recorder, cluster, options));
    }
  }

  /** Confirms, in a few statements, every stored verdict that is still current. */
  async heartbeat(): Promise<void> {
    await this.tools.pushed.refresh();
    const beats = [...this.running.values()].flatMap(({ recorder }) => {
      recorder.logReadability();
      const observedAt = recorder.dueHeartbeat();
      return observedAt === undefined
        ? []
        : { recorder, claim: recorder.claim, observedAt };
    });
    await this.tools.store.heartbeat(beats);
    for (const { recorder, observedAt } of beats)
      recorder.confirmed(observedAt);
  }

  async stop(which: (cluster: string) => boolean = () => true): Promise<void> {
    const ending = [...this.running].filter(([name]) => which(name));
    for (const [name] of ending) this.running.delete(name);
    await Promise.all(ending.map(([, { recorder }]) => recorder.stop()));
  }

  private async start(
    recorder: ClusterRecorder,
    cluster: FoundCluster,
    options: WatchOptions,
  ): Promise<void> {
    const extraChecks = this.context.extensions.checks;
    const started = recorder
      .start(cluster, { ...options, extraChecks })
      .catch(() => {
        // The database is away. The next round starts the cluster anew.
        if (this.running.get(cluster.name)?.recorder === recorder)
          this.running.delete(cluster.name);
      });
    await untilStartedOrSlow(started);
  }
}
