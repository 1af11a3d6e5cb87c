import { workQueue } from '@cluster-health/engine';
import { Context } from '../context/Context';
import { InventoryStore } from '../database/InventoryStore';
import { Claim, LEASE_MS, ReplicaStore } from '../database/ReplicaStore';
import { ClusterDiscovery, Listing } from '../discovery/ClusterDiscovery';
import { SECOND } from '../util/time';
import { Recorders } from './Recorders';

const CLAIM_ATTEMPTS = 3;
/** Clusters move to a new replica a few at a time, so that few are unwatched at once. */
const RELEASES_PER_ROUND = 50;

/** Keeps the database's list of clusters up to date, and this replica watching its share. */
export class Coordinator {
  private readonly replicas: ReplicaStore;
  private readonly inventory: InventoryStore;
  private readonly recorders: Recorders;
  private stored?: Listing;
  private pruned?: Listing;
  private renewedAt?: number;
  private claimFrom = 0;

  constructor(
    private readonly context: Context,
    private readonly discovery: ClusterDiscovery,
  ) {
    this.replicas = new ReplicaStore(context.db);
    this.inventory = new InventoryStore(context.db);
    this.recorders = new Recorders(context);
  }

  /** One round. It is level-based: one that fails is made up for by the next. */
  async round(): Promise<void> {
    const { listing } = this.discovery;
    const listings = await this.renew(listing);
    // During a roll-out replicas know different clusters. Then none is removed or handed over.
    const agreed = listings.every(each => each === listing.digest);
    await this.storeListing(listing, agreed);
    const share = agreed
      ? Math.ceil(listing.clusters.size / listings.length)
      : Infinity;
    await this.recorders.follow(await this.balance(listing, share), listing);
    await this.recorders.heartbeat().finally(workQueue.giveWay());
  }

  /** Keeps this replica's clusters while a round takes long. */
  async keepLease(): Promise<void> {
    if (Date.now() - (this.renewedAt ?? 0) >= LEASE_MS / 3)
      await this.renew(this.discovery.listing);
  }

  /** Hands this replica's clusters over without the wait for its lease to run out. */
  async stop(): Promise<void> {
    await this.recorders.stop();
    await this.replicas.resign();
  }

  private async renew(listing: Listing): Promise<string[]> {
    const listings = await this.replicas
      .renew(listing.digest)
      .finally(workQueue.giveWay());
    const now = Date.now();
    // After the database was away every lease has run out. Let the others renew theirs.
    if (now - (this.renewedAt ?? now) > LEASE_MS)
      this.claimFrom = now + LEASE_MS / 2;
    this.renewedAt = now;
    return listings;
  }

  private async storeListing(listing: Listing, agreed: boolean): Promise<void> {
    const { clusters } = listing;
    const { signal } = this.context;
    if (this.stored !== listing) {
      if (await this.inventory.put([...clusters.values()], Date.now()))
        signal.changed();
      this.stored = listing;
    }
    if (agreed && this.pruned !== listing) {
      if (await this.prune(listing)) signal.changed();
      this.pruned = listing;
    }
  }

  /** A cluster that vanishes from its source is unknown before it is forgotten. */
  private async prune({ clusters, silent }: Listing): Promise<boolean> {
    const { discovery, inventory } = this;
    const now = Date.now();
    const dueFrom =
      now - this.context.settings.current.forgetAfterSeconds * SECOND;
    const isUnlisted = ({ name, source }: { name: string; source: string }) =>
      !clusters.has(name) && !silent.has(source);
    const marked = await inventory.markVanished(
      each => (isUnlisted(each) ? discovery.whyUnlisted(each) : undefined),
      now,
    );
    const removed = await inventory.remove(
      each =>
        isUnlisted(each) &&
        (!discovery.whyUnlisted(each) || (each.vanishedAt ?? now) <= dueFrom),
      now,
    );
    return marked || removed;
  }

  /** Claims or releases clusters to come to `share`, and resolves to those that are held then. */
  private async balance(
    { clusters }: Listing,
    share: number,
  ): Promise<Claim[]> {
    let { held, free } = await this.replicas.assignments();
    // Another replica may be after the same clusters.
    for (
      let attempt = 0;
      attempt < CLAIM_ATTEMPTS && Date.now() >= this.claimFrom;
      attempt++
    ) {
      const wanted = free
        .filter(name => clusters.has(name))
        .slice(0, Math.max(0, share - held.length));
      if (!wanted.length) break;
      await this.replicas.claim(wanted);
      ({ held, free } = await this.replicas.assignments());
    }

    const known = held.filter(each => clusters.has(each.cluster));
    const othersKeepUp = !free.some(name => clusters.has(name));
    const surplus = othersKeepUp
      ? known.slice(share, share + RELEASES_PER_ROUND)
      : [];
    const kept = new Set(known.filter(each => !surplus.includes(each)));
    await this.replicas.release(
      held.filter(each => !kept.has(each)).map(each => each.cluster),
    );
    return [...kept];
  }
}
