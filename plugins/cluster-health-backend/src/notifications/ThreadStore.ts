import { Knex } from 'knex';
import { randomUUID } from 'node:crypto';
import { databaseTime } from '../database/databaseTime';
import { inBatches, isPostgres, TimeColumn, transact } from '../database/sql';
import { digest } from '../util/digest';
import { SECOND } from '../util/time';
import { Thread } from './Notice';

/** It is renewed during an attempt to send, so that no other replica begins the same one. */
const LEASE_MS = 20 * SECOND;

function rowId({ subject, recipient }: Thread): string {
  return digest([subject, recipient]);
}

/** One channel's threads, and the lease that lets one replica at a time send them. */
export class ThreadStore<State> {
  private readonly holder = randomUUID();
  private stored = new Map<string, string>();

  constructor(
    private readonly db: Knex,
    private readonly channel: string,
  ) {}

  /** Takes or renews the lease. Resolves to the time of the last plan, unless another replica holds it. */
  async acquire(): Promise<number | undefined> {
    const lease = {
      holder: this.holder,
      held_until: databaseTime(this.db, LEASE_MS),
    };
    const renewal = this.row().update(lease);
    // SQLite serves one process, so any other holder is from before a crash.
    if (isPostgres(this.db)) {
      renewal.where(query =>
        query
          .where({ holder: this.holder })
          .orWhere('held_until', '<', databaseTime(this.db)),
      );
    }
    if (!(await renewal)) {
      await this.db('notification_channels')
        .insert({ id: this.channel, ...lease, planned_at: Date.now() })
        .onConflict('id')
        .ignore();
    }
    const row: { planned_at: TimeColumn } | undefined = await this.row()
      .where({ holder: this.holder })
      .first('planned_at');
    return row && Number(row.planned_at);
  }

  async release(): Promise<void> {
    await this.row().where({ holder: this.holder }).update({ held_until: 0 });
  }

  /** Forgets a channel that no replica serves, so that turning it on again brings no backlog. */
  async discard(): Promise<void> {
    await this.row().where('held_until', '<', databaseTime(this.db)).delete();
  }

  async load(): Promise<Thread<State>[]> {
    const rows: { id: string; body: string }[] = await this.db(
      'notification_threads',
    )
      .select('id', 'body')
      .where({ channel: this.channel });
    this.stored = new Map(rows.map(row => [row.id, row.body]));
    return rows.map(row => JSON.parse(row.body));
  }

  /** Writes the threads that changed since `load`, and deletes empty ones. Rejects if the lease is lost. */
  async save(
    threads: readonly Thread<State>[],
    plannedAt?: number,
  ): Promise<void> {
    const { channel } = this;
    const empty = threads.filter(each => !each.notices.length).map(rowId);
    const changed = threads
      .filter(each => each.notices.length)
      .map(each => ({ channel, id: rowId(each), body: JSON.stringify(each) }))
      .filter(row => this.stored.get(row.id) !== row.body);
    await transact(this.db, async trx => {
      const held = await this.row()
        .transacting(trx)
        .where({ holder: this.holder })
        .update({
          held_until: databaseTime(this.db, LEASE_MS),
          planned_at: plannedAt,
        });
      if (!held) throw new Error('Another replica has taken over');
      await inBatches(empty, batch =>
        trx('notification_threads')
          .where({ channel })
          .whereIn('id', batch)
          .delete(),
      );
      await inBatches(changed, batch =>
        trx('notification_threads')
          .insert(batch)
          .onConflict(['channel', 'id'])
          .merge(),
      );
    });
    for (const row of changed) this.stored.set(row.id, row.body);
  }

  private row() {
    return this.db('notification_channels').where({ id: this.channel });
  }
}
