import { Knex } from 'knex';
import { TimeColumn } from '../database/sql';
import { StoredSilence } from './StoredSilence';

interface SilenceRow {
  id: string;
  cluster: string | null;
  from_at: TimeColumn;
  until_at: TimeColumn;
  body: string;
}

function toStoredSilence(row: SilenceRow): StoredSilence {
  return {
    ...JSON.parse(row.body),
    id: row.id,
    cluster: row.cluster ?? undefined,
    from: Number(row.from_at),
    until: Number(row.until_at),
  };
}

export class SilenceStore {
  constructor(private readonly db: Knex) {}

  /** Does nothing if there is one with that id. */
  async add({
    id,
    cluster,
    from,
    until,
    ...body
  }: StoredSilence): Promise<void> {
    await this.table()
      .insert({
        id,
        cluster: cluster ?? null,
        from_at: from,
        until_at: until,
        body: JSON.stringify(body),
      })
      .onConflict('id')
      .ignore();
  }

  async find(id: string): Promise<StoredSilence | undefined> {
    const row = await this.table().where({ id }).first();
    return row && toStoredSilence(row);
  }

  /** The last to end comes first. */
  async endingAfter(time: number): Promise<StoredSilence[]> {
    const rows = await this.table()
      .where('until_at', '>', time)
      .orderBy([{ column: 'until_at', order: 'desc' }, 'id']);
    return rows.map(toStoredSilence);
  }

  /** One that has ended keeps its times. */
  async end(
    { id, from, matchers, by, comment, at }: StoredSilence,
    now: number,
    endedBy: string,
  ): Promise<void> {
    await this.table()
      .where({ id })
      .where('until_at', '>', now)
      .update({
        from_at: Math.min(from, now),
        until_at: now,
        body: JSON.stringify({ matchers, by, comment, at, endedBy }),
      });
  }

  private table() {
    return this.db<SilenceRow>('silences');
  }
}
