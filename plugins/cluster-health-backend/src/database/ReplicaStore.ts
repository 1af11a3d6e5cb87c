import { Knex } from 'knex';
import { randomUUID } from 'node:crypto';
import { SECOND } from '../util/time';
import { databaseTime } from './databaseTime';
import { inBatches, isPostgres } from './sql';
import { ClusterRow } from './StoredCluster';

/** A replica that has not renewed its lease for this long loses its clusters. */
export const LEASE_MS = 15 * SECOND;

/** The right to write one cluster's data. */
export interface Claim {
  cluster: string;
  token: string;
}

/** Which replica watches which cluster: a lease for each replica, by the database's clock. */
export class ReplicaStore {
  readonly id = randomUUID();

  constructor(private readonly db: Knex) {}

  /** Renews this replica's lease. Resolves to the listing of each live replica. */
  async renew(listing: string): Promise<string[]> {
    await this.db('replicas')
      .insert({
        id: this.id,
        listing,
        expires_at: databaseTime(this.db, LEASE_MS),
      })
      .onConflict('id')
      .merge();
    const others = this.db('replicas').whereNot({ id: this.id });
    // SQLite serves one process, so any other row is left from before a crash.
    if (isPostgres(this.db))
      others.where('expires_at', '<', databaseTime(this.db));
    await others.delete();
    return this.db('replicas').pluck('listing');
  }

  /** The clusters that this replica holds, and those that no live replica does. */
  async assignments(): Promise<{ held: Claim[]; free: string[] }> {
    const rows: Pick<ClusterRow, 'name' | 'replica' | 'claim'>[] =
      await this.db('clusters')
        .select('name', 'replica', 'claim')
        .whereNull('removed_at')
        .where(query => query.where({ replica: this.id }).orWhere(this.isFree));
    return {
      held: rows
        .filter(row => row.replica === this.id)
        .map(row => ({ cluster: row.name, token: row.claim ?? '' })),
      free: rows.filter(row => row.replica !== this.id).map(row => row.name),
    };
  }

  /** Takes those of `clusters` that are still free. */
  async claim(clusters: readonly string[]): Promise<void> {
    await inBatches(clusters, batch => {
      const free = this.db('clusters')
        .select('name')
        .whereIn('name', batch)
        .where(this.isFree);
      // A row that a frozen replica has locked must not hold up the others.
      if (isPostgres(this.db)) free.forUpdate().skipLocked();
      return this.db('clusters')
        .whereIn('name', free)
        .update({ replica: this.id, claim: randomUUID() });
    });
  }

  async release(clusters: readonly string[]): Promise<void> {
    await inBatches(clusters, batch =>
      this.db('clusters')
        .whereIn('name', batch)
        .where({ replica: this.id })
        .update({ replica: null, claim: null }),
    );
  }

  /** Frees all of this replica's clusters at once. */
  async resign(): Promise<void> {
    await this.db('replicas').where({ id: this.id }).delete();
  }

  private readonly isFree = (query: Knex.QueryBuilder): void => {
    query
      .whereNull('replica')
      .orWhereNotIn('replica', this.db('replicas').select('id'));
  };
}
