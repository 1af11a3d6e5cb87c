import { ObservedChange } from '@cluster-health/engine';
import { Knex } from 'knex';
import { digest } from '../util/digest';
import { inBatches, TimeColumn } from './sql';

/** For each cluster and kind, so that an autoscaler's nodes cannot push out a changed image. */
export const CHANGE_LIMIT = 5000;

interface ChangeRow {
  cluster: string;
  kind: string;
  at: TimeColumn;
  digest: string;
  body: string;
}

/** The changes to a cluster's platform, one row for each object. */
export class PlatformChangeStore {
  constructor(private readonly db: Knex) {}

  /** Adding one twice, as after a write whose outcome is not known, does no harm. */
  async add(
    cluster: string,
    changes: readonly ObservedChange[],
  ): Promise<void> {
    const rows = changes.map(each => ({
      cluster,
      kind: each.object.kind,
      at: each.at,
      digest: digest(each),
      body: JSON.stringify(each),
    }));
    await inBatches(rows, batch =>
      this.rows()
        .insert(batch)
        .onConflict(['cluster', 'kind', 'at', 'digest'])
        .ignore(),
    );
    for (const kind of new Set(rows.map(each => each.kind))) {
      const oldestKept = this.rows()
        .select('at')
        .where({ cluster, kind })
        .orderBy('at', 'desc')
        .offset(CHANGE_LIMIT - 1)
        .limit(1);
      await this.rows()
        .where({ cluster, kind })
        .where('at', '<', oldestKept)
        .delete();
    }
  }

  /** Oldest first. */
  async during(
    cluster: string,
    from: number,
    to: number,
  ): Promise<ObservedChange[]> {
    const bodies = await this.rows()
      .where({ cluster })
      .whereBetween('at', [from, to])
      .orderBy(['at', 'digest'])
      .pluck('body');
    return bodies.map(body => JSON.parse(body));
  }

  private rows() {
    return this.db<ChangeRow>('platform_changes');
  }
}
