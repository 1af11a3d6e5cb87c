import { Knex } from 'knex';
import { OutageStore } from './OutageStore';
import { inBatches, optionalTime, transact } from './sql';
import { ClusterEntity, ClusterInfo, ClusterRow } from './StoredCluster';
import { IncidentRow, toDetailedIncident } from './StoredIncident';
import { storeTransitions } from './storeTransitions';

export interface ListedCluster {
  name: string;
  source: string;
  info: ClusterInfo;
}

interface KnownCluster {
  name: string;
  source: string;
  /** When its source stopped listing it. */
  vanishedAt?: number;
}

/** Which clusters there are. Each method resolves to whether it changed anything. */
export class InventoryStore {
  constructor(private readonly db: Knex) {}

  async put(clusters: readonly ListedCluster[], now: number): Promise<boolean> {
    const rows = await this.present()
      .whereNull('vanished_at')
      .select('name', 'source', 'info');
    const stored = new Map(rows.map(row => [row.name, row]));
    const changed = clusters
      .map(({ name, source, info }) => ({
        name,
        source,
        info: JSON.stringify(info),
      }))
      .filter(({ name, source, info }) => {
        const row = stored.get(name);
        return row?.source !== source || row.info !== info;
      });
    await inBatches(changed, batch =>
      this.db('clusters')
        .insert(
          batch.map(row => ({
            ...row,
            added_at: now,
            vanished_at: null,
            removed_at: null,
          })),
        )
        .onConflict('name')
        .merge(['source', 'info', 'vanished_at', 'removed_at']),
    );
    return changed.length > 0;
  }

  /** Stops the watch of each cluster for which `whyUnlisted` has a reason. It shows as unknown, and its incidents stay open. */
  async markVanished(
    whyUnlisted: (cluster: KnownCluster) => string | undefined,
    now: number,
  ): Promise<boolean> {
    let changed = false;
    for (const cluster of await this.known()) {
      const error = cluster.vanishedAt === undefined && whyUnlisted(cluster);
      if (!error) continue;
      await this.present()
        .where({ name: cluster.name })
        .update({ vanished_at: now, error, replica: null, claim: null });
      changed = true;
    }
    return changed;
  }

  /** Hides the clusters that are `gone` and ends their incidents. Their history stays. */
  async remove(
    gone: (cluster: KnownCluster) => boolean,
    now: number,
  ): Promise<boolean> {
    const rows = (await this.known()).filter(gone);
    for (const { name } of rows) {
      await transact(this.db, trx => this.removeOne(trx, name, now));
    }
    return rows.length > 0;
  }

  async linkEntities(
    entityOf: (cluster: string) => ClusterEntity | undefined,
  ): Promise<boolean> {
    let changed = false;
    for (const row of await this.present().select('name', 'entity')) {
      const entity = JSON.stringify(entityOf(row.name)) ?? null;
      if (entity === row.entity) continue;
      await this.db('clusters').where({ name: row.name }).update({ entity });
      changed = true;
    }
    return changed;
  }

  private present() {
    return this.db<ClusterRow>('clusters').whereNull('removed_at');
  }

  private async known(): Promise<KnownCluster[]> {
    const rows = await this.present().select('name', 'source', 'vanished_at');
    return rows.map(({ name, source, vanished_at }) => ({
      name,
      source,
      vanishedAt: optionalTime(vanished_at),
    }));
  }

  private async removeOne(
    trx: Knex.Transaction,
    name: string,
    now: number,
  ): Promise<void> {
    const row = await this.present()
      .transacting(trx)
      .where({ name })
      .forUpdate()
      .first();
    if (!row) return;
    // Should it return, its last verdict must not pass for a current one.
    await trx('clusters').where({ name }).update({
      removed_at: now,
      replica: null,
      claim: null,
      card: null,
      error: null,
    });
    await new OutageStore(trx).end(name, now);
    const open = await trx<IncidentRow>('incidents')
      .where({ cluster: name })
      .whereNull('resolved_at');
    await storeTransitions(
      trx,
      open.map(toDetailedIncident).map(previous => ({
        type: 'resolved',
        previous,
        incident: { ...previous, resolvedAt: now },
      })),
      now,
    );
  }
}
