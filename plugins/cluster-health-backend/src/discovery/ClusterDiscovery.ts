import { LoggerService } from '@backstage/backend-plugin-api';
import { LiveSettings } from '../config/LiveSettings';
import { digest } from '../util/digest';
import { messageOf } from '../util/messageOf';
import { applyEntry } from './applyEntry';
import { ClusterSource, FoundCluster } from './ClusterSource';

const ENTRIES = 'entries';

export interface Listing {
  clusters: ReadonlyMap<string, FoundCluster & { source: string }>;
  /** The sources that have not answered yet: what they listed in an earlier run may still exist. */
  silent: ReadonlySet<string>;
  /** The same on replicas that know the same clusters. */
  digest: string;
}

interface Options {
  /** Read from local files. A failure or a duplicate name among these is a config error. */
  declared: readonly ClusterSource[];
  /** Asked over the network, in order of precedence. */
  dynamic: readonly ClusterSource[];
  settings: LiveSettings;
  logger: LoggerService;
}

/** The clusters that this replica knows: the last answer of each source. */
export class ClusterDiscovery {
  /** Rejects, naming the config key, if a declared source is wrong. */
  static async create(options: Options): Promise<ClusterDiscovery> {
    const discovery = new ClusterDiscovery(options);
    for (const source of options.declared) {
      await discovery.refresh(source).catch(error => {
        throw new Error(
          `Invalid config at ${source.label}: ${messageOf(error)}`,
        );
      });
    }
    return discovery;
  }

  private readonly answers = new Map<ClusterSource, FoundCluster[]>();
  private readonly warned = new Set<string>();
  private merged?: Listing;

  private constructor(private readonly options: Options) {}

  get sources(): ClusterSource[] {
    return [...this.options.declared, ...this.options.dynamic];
  }

  /** The same object until a source answers again. */
  get listing(): Listing {
    this.merged ??= this.merge();
    return this.merged;
  }

  /**
   * Why a cluster that `source` listed, and that is not listed now, may still exist: an answer
   * can be incomplete without saying so. Undefined if config has taken it out.
   */
  whyUnlisted(cluster: { name: string; source: string }): string | undefined {
    const source = this.sources.find(each => each.id === cluster.source);
    const disabled =
      this.options.settings.entryOf(cluster.name)?.enabled === false;
    return source && !source.isConfig && !disabled
      ? `Not monitored: ${source.label} no longer lists the cluster. If it is gone for good, it is forgotten after a while (clusterHealth.forgetAfterSeconds).`
      : undefined;
  }

  /** When it rejects, the source's last answer stands. */
  async refresh(source: ClusterSource): Promise<void> {
    const clusters = await source.list();
    if (this.options.declared.includes(source))
      this.refuseDuplicates(source, clusters);
    this.answers.set(source, clusters);
    this.merged = undefined;
  }

  private refuseDuplicates(
    source: ClusterSource,
    clusters: readonly FoundCluster[],
  ): void {
    const owners = new Map<string, ClusterSource>();
    for (const other of this.options.declared.filter(each => each !== source)) {
      for (const { name } of this.answers.get(other) ?? [])
        owners.set(name, other);
    }
    for (const { name } of clusters) {
      const owner = owners.get(name);
      if (owner)
        throw new Error(
          `Duplicate cluster name '${name}', also in ${owner.label}`,
        );
      owners.set(name, source);
    }
  }

  private merge(): Listing {
    const clusters = new Map<string, FoundCluster & { source: string }>();
    for (const source of this.sources) {
      for (const cluster of this.answers.get(source) ?? []) {
        const first = clusters.get(cluster.name);
        if (!first)
          clusters.set(cluster.name, { ...cluster, source: source.id });
        else this.warnOfDuplicate(cluster.name, first.source, source);
      }
    }
    const silent = new Set(
      this.sources.filter(each => !this.answers.has(each)).map(each => each.id),
    );
    for (const entry of this.options.settings.current.clusters) {
      const found = clusters.get(entry.name);
      if (!entry.enabled) {
        clusters.delete(entry.name);
      } else if (found || entry.url || entry.pushSubject || !silent.size) {
        clusters.set(entry.name, {
          ...applyEntry(entry, found),
          source: found?.source ?? ENTRIES,
        });
      }
    }
    return { clusters, silent, digest: digest([...clusters.keys()].sort()) };
  }

  private warnOfDuplicate(
    name: string,
    firstSource: string,
    source: ClusterSource,
  ): void {
    // The Kubernetes plugin lists the clusters of its own config too.
    const expected =
      firstSource === 'kubernetes-config' && source.id === 'kubernetes-plugin';
    if (expected || this.warned.has(name)) return;
    this.warned.add(name);
    this.options.logger.warn(
      `Ignoring a second cluster named '${name}', from ${source.label}`,
    );
  }
}
