import { IncidentChange } from '@cluster-health/backstage-plugin-cluster-health-common';
import { Knex } from 'knex';
import { isoTime } from '../util/time';
import { optionalJson, TimeColumn } from './sql';
import {
  DetailedIncident,
  IncidentRow,
  LIGHT_COLUMNS,
  StoredIncident,
  toDetailedIncident,
  toStoredIncident,
} from './StoredIncident';

const TIMELINE_LIMIT = 500;
const CHANGE_LIMIT = 200;

interface ChangeRow extends Pick<
  IncidentChange,
  'type' | 'severity' | 'title'
> {
  at: TimeColumn;
  action: string | null;
}

/** Reads incidents. Without `cluster`, one query answers for the whole fleet. */
export class IncidentQueries {
  constructor(private readonly db: Knex) {}

  async open(cluster?: string): Promise<StoredIncident[]> {
    return (await this.openRows(cluster).select(...LIGHT_COLUMNS)).map(
      toStoredIncident,
    );
  }

  async openInDetail(cluster?: string): Promise<DetailedIncident[]> {
    return (await this.openRows(cluster)).map(toDetailedIncident);
  }

  async find(id: string): Promise<DetailedIncident | undefined> {
    const row = await this.db<IncidentRow>('incidents').where({ id }).first();
    return row && toDetailedIncident(row);
  }

  /** Those that were open at any time in the range, newest first. */
  async during(
    cluster: string,
    from: number,
    to: number,
  ): Promise<StoredIncident[]> {
    const rows = await this.db<IncidentRow>('incidents')
      .select(...LIGHT_COLUMNS)
      .where({ cluster })
      .where(query =>
        query.where('since', '<=', to).orWhere('opened_at', '<=', to),
      )
      .where(query =>
        query.whereNull('resolved_at').orWhere('resolved_at', '>=', from),
      )
      .orderBy([{ column: 'since', order: 'desc' }, 'id'])
      .limit(TIMELINE_LIMIT);
    return rows.map(toStoredIncident);
  }

  /** The latest changes, oldest first. */
  async changes(id: string): Promise<IncidentChange[]> {
    const rows: ChangeRow[] = await this.db('incident_changes')
      .select('at', 'type', 'severity', 'title', 'action')
      .where({ incident_id: id })
      .orderBy('id', 'desc')
      .limit(CHANGE_LIMIT);
    return rows
      .reverse()
      .map(({ action, ...row }) => ({
        ...row,
        ...optionalJson<Partial<IncidentChange>>(action),
        at: isoTime(Number(row.at)),
      }));
  }

  private openRows(cluster?: string) {
    return this.db<IncidentRow>('incidents')
      .whereNull('resolved_at')
      .where(cluster === undefined ? {} : { cluster });
  }
}
