import { Timeline } from '@cluster-health/backstage-plugin-cluster-health-common';
import { Knex } from 'knex';
import { isoTime } from '../util/time';
import { storable, TimeColumn } from './sql';

const OUTAGE_LIMIT = 500;

interface OutageRow {
  cluster: string;
  from_at: TimeColumn;
  to_at: TimeColumn | null;
  error: string;
}

/** The times at which a cluster was asked, and could not be read. */
export class OutageStore {
  constructor(private readonly db: Knex) {}

  async begin(cluster: string, from: number, error: string): Promise<void> {
    await this.rows().insert({
      cluster,
      from_at: from,
      error: storable(error),
    });
  }

  async end(cluster: string, to: number): Promise<void> {
    await this.rows()
      .where({ cluster })
      .whereNull('to_at')
      .update({ to_at: to });
  }

  /** Newest first. */
  async during(
    cluster: string,
    from: number,
    to: number,
  ): Promise<NonNullable<Timeline['outages']>> {
    const rows = await this.rows()
      .where({ cluster })
      .where('from_at', '<=', to)
      .where(query => query.whereNull('to_at').orWhere('to_at', '>=', from))
      .orderBy('id', 'desc')
      .limit(OUTAGE_LIMIT);
    return rows.map(row => ({
      from: isoTime(Number(row.from_at)),
      to: row.to_at === null ? undefined : isoTime(Number(row.to_at)),
      error: row.error,
    }));
  }

  private rows() {
    return this.db<OutageRow>('outages');
  }
}
