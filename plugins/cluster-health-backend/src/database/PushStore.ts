import { Push } from '@cluster-health/engine';
import { Knex } from 'knex';
import { randomUUID } from 'node:crypto';
import { optionalJson, optionalTime, TimeColumn } from './sql';

interface PushRow {
  cluster: string;
  ticket: string;
  received_at: TimeColumn | null;
  observed_at: TimeColumn | null;
  reading_id: string | null;
  reading: string | null;
}

/** A cluster's last push. It has no field before the first. */
export interface LastPush extends Pick<Push, 'reading' | 'observedAt'> {
  readingId?: string;
  receivedAt?: number;
}

function toLastPush(row: Partial<PushRow> = {}): LastPush {
  return {
    readingId: row.reading_id ?? undefined,
    reading: optionalJson(row.reading ?? null),
    receivedAt: optionalTime(row.received_at ?? null),
    observedAt: optionalTime(row.observed_at ?? null),
  };
}

/** Where any replica leaves a cluster's last push, for the one that records the cluster. */
export class PushStore {
  constructor(private readonly db: Knex) {}

  /** What the cluster's next push must hold. */
  async ticket(cluster: string): Promise<string> {
    await this.pushes()
      .insert({ cluster, ticket: randomUUID() })
      .onConflict('cluster')
      .ignore();
    const [ticket] = await this.pushes().where({ cluster }).pluck('ticket');
    return ticket;
  }

  /** Resolves to the next ticket. Or to nothing, if this one is used up or the push confirms a reading that is not here. */
  async put(
    cluster: string,
    { ticket, readingId, reading, observedAt }: Push,
    now: number,
  ): Promise<string | undefined> {
    const next = randomUUID();
    const updated = await this.pushes()
      .where({ cluster, ticket, ...(!reading && { reading_id: readingId }) })
      .update({
        ticket: next,
        received_at: now,
        observed_at:
          observedAt === undefined ? null : Math.min(observedAt, now),
        reading_id: readingId,
        ...(reading && { reading: JSON.stringify(reading) }),
      });
    return updated ? next : undefined;
  }

  async last(cluster: string): Promise<LastPush> {
    return toLastPush(await this.pushes().where({ cluster }).first());
  }

  /** Every cluster's last push, without its reading. */
  async heads(): Promise<Map<string, LastPush>> {
    const rows = await this.pushes().select(
      'cluster',
      'received_at',
      'observed_at',
      'reading_id',
    );
    return new Map(rows.map(row => [row.cluster, toLastPush(row)]));
  }

  private pushes() {
    return this.db<PushRow>('pushes');
  }
}
