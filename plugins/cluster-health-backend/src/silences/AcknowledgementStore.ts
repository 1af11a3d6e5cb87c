import { ConflictError } from '@backstage/errors';
import { Muting } from '@cluster-health/backstage-plugin-cluster-health-common';
import { Knex } from 'knex';
import { inBatches, transact } from '../database/sql';
import { Change, storeChange } from '../database/storeChange';
import {
  IncidentRow,
  LIGHT_COLUMNS,
  toStoredIncident,
} from '../database/StoredIncident';

interface AcknowledgementRow {
  incident_id: string;
  body: string;
}

export function holdsAt({ until }: Muting, time: number): boolean {
  return until === undefined || Date.parse(until) > time;
}

function heldBy({ by, comment }: Muting): ConflictError {
  return new ConflictError(`${by} has acknowledged the incident: ${comment}`);
}

/** Each open incident's acknowledgement. Every change is entered in the incident's history. */
export class AcknowledgementStore {
  constructor(private readonly db: Knex) {}

  /** Replaces an earlier one. With `holder`, only the caller's own or that person's. */
  put(
    incidentId: string,
    acknowledgement: Muting,
    holder?: string,
  ): Promise<void> {
    const { by, comment, at, until } = acknowledgement;
    return this.change(incidentId, Date.parse(at), async (trx, held) => {
      const own = held?.by === by;
      if (held && !own && held.by !== (holder ?? held.by)) throw heldBy(held);
      if (own && held.comment === comment && held.until === until)
        return undefined;
      await trx<AcknowledgementRow>('acknowledgements')
        .insert({
          incident_id: incidentId,
          body: JSON.stringify(acknowledgement),
        })
        .onConflict('incident_id')
        .merge();
      return {
        type: 'acknowledged',
        action: { by, comment, until, holder: own ? undefined : held?.by },
      };
    });
  }

  /** With `holder`, only if the acknowledgement is still that person's. */
  withdraw(
    incidentId: string,
    { by, holder, now }: { by: string; holder?: string; now: number },
  ): Promise<void> {
    return this.change(incidentId, now, async (trx, held) => {
      if (!held) return undefined;
      if (held.by !== (holder ?? held.by)) throw heldBy(held);
      await trx('acknowledgements').where({ incident_id: incidentId }).delete();
      return { type: 'withdrawn', action: { by, holder: held.by } };
    });
  }

  /** By incident id, expired ones included. */
  async of(incidentIds: readonly string[]): Promise<Map<string, Muting>> {
    const found = new Map<string, Muting>();
    await inBatches(incidentIds, async batch => {
      const rows = await this.db<AcknowledgementRow>(
        'acknowledgements',
      ).whereIn('incident_id', batch);
      for (const row of rows) found.set(row.incident_id, JSON.parse(row.body));
    });
    return found;
  }

  /** Locks the incident, so that of two people who act at once the second sees the first. */
  private change(
    id: string,
    now: number,
    apply: (
      trx: Knex.Transaction,
      held: Muting | undefined,
    ) => Promise<Change | undefined>,
  ): Promise<void> {
    return transact(this.db, async trx => {
      const row = await trx<IncidentRow>('incidents')
        .where({ id })
        .whereNull('resolved_at')
        .forUpdate()
        .first(...LIGHT_COLUMNS);
      if (!row) throw new ConflictError('The incident is already resolved');
      const last = (await new AcknowledgementStore(trx).of([id])).get(id);
      const change = await apply(
        trx,
        last && holdsAt(last, now) ? last : undefined,
      );
      if (change) await storeChange(trx, toStoredIncident(row), change, now);
    });
  }
}
