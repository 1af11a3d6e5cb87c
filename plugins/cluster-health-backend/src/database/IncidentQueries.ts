import {
  IncidentChange,
  Note,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { Knex } from 'knex';
import { isoTime } from '../util/time';
import { holds, inBatches, optionalJson, TimeColumn } from './sql';
import {
  DetailedIncident,
  IncidentRow,
  LIGHT_COLUMNS,
  StoredIncident,
  toDetailedIncident,
  toStoredIncident,
  Tracking,
} from './StoredIncident';

const TIMELINE_LIMIT = 500;
const CHANGE_LIMIT = 200;
const EARLIER_LIMIT = 20;
const NEWEST_FIRST = [{ column: 'since', order: 'desc' }, { column: 'id' }];

interface IncidentSearch {
  clusters: string[];
  /** Each must be in a title that the incident had, unless the incident is on one of its `clusters`. */
  words: { word: string; clusters: string[] }[];
  from: number;
  to: number;
  offset: number;
  limit: number;
}

interface ChangeRow extends Pick<
  IncidentChange,
  'type' | 'severity' | 'title'
> {
  incident_id: string;
  at: TimeColumn;
  action: string | null;
}

function toChange(row: ChangeRow): IncidentChange {
  const { at, type, severity, title, action } = row;
  const byHand = optionalJson<Partial<IncidentChange>>(action);
  return { at: isoTime(Number(at)), type, severity, title, ...byHand };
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

  async titles(ids: string[]): Promise<Map<string, string>> {
    const rows = await inBatches(ids, async batch =>
      this.db<IncidentRow>('incidents')
        .select(...LIGHT_COLUMNS)
        .whereIn('id', batch),
    );
    return new Map(
      rows.flat().map(row => [row.id, toStoredIncident(row).title]),
    );
  }

  /** Those that were open at any time in the range, newest first. */
  async during(
    cluster: string,
    from: number,
    to: number,
  ): Promise<StoredIncident[]> {
    const rows = await this.rowsDuring(from, to)
      .select(...LIGHT_COLUMNS)
      .where({ cluster })
      .orderBy(NEWEST_FIRST)
      .limit(TIMELINE_LIMIT);
    return rows.map(toStoredIncident);
  }

  /** A page of those that fit, newest first. */
  async search({
    clusters,
    words,
    from,
    to,
    offset,
    limit,
  }: IncidentSearch): Promise<{ incidents: StoredIncident[]; total: number }> {
    const fitting = this.rowsDuring(from, to).whereIn('cluster', clusters);
    for (const { word, clusters: named } of words) {
      const titled = this.db('incident_changes')
        .select('incident_id')
        .whereRaw(...holds('title', word));
      fitting.where(query =>
        query.whereIn('cluster', named).orWhereIn('id', titled),
      );
    }
    const [rows, [{ total }]] = await Promise.all([
      fitting
        .clone()
        .select(...LIGHT_COLUMNS)
        .orderBy(NEWEST_FIRST)
        .offset(offset)
        .limit(limit),
      fitting.clone().count({ total: '*' }),
    ]);
    return { incidents: rows.map(toStoredIncident), total: Number(total) };
  }

  /** The past incidents of its cluster that had the same cause, newest first. */
  async earlier({
    cluster,
    openedAt,
    tracking,
  }: DetailedIncident): Promise<StoredIncident[]> {
    const cause = JSON.stringify(tracking.fingerprints[0]);
    const rows = await this.db<IncidentRow>('incidents')
      .select(...LIGHT_COLUMNS)
      .where({ cluster })
      .where('opened_at', '<', openedAt)
      .whereNotNull('resolved_at')
      .whereRaw(...holds('tracking', `"fingerprints":[${cause}`))
      .orderBy('opened_at', 'desc')
      .limit(EARLIER_LIMIT);
    return rows.map(toStoredIncident);
  }

  /** The fingerprint of each open incident's cause, by the incident's id. */
  async openFingerprints(): Promise<Map<string, string>> {
    const rows = await this.openRows().select('id', 'tracking');
    return new Map(
      rows.map(({ id, tracking }) => [
        id,
        (JSON.parse(tracking) as Tracking).fingerprints[0],
      ]),
    );
  }

  /** All that happened to these incidents but by people's hands, by id, oldest first. */
  async transitions(ids: string[]): Promise<Map<string, IncidentChange[]>> {
    const rows = await this.changeRows(ids).whereNull('action').orderBy('id');
    const changes = rows.map(row => ({
      ...toChange(row),
      of: row.incident_id,
    }));
    return Map.groupBy(changes, each => each.of);
  }

  /** The latest changes, oldest first. */
  async changes(id: string): Promise<IncidentChange[]> {
    const rows = await this.changeRows([id])
      .whereNot('type', 'noted')
      .orderBy('id', 'desc')
      .limit(CHANGE_LIMIT);
    return rows.reverse().map(toChange);
  }

  /** Notes, and the comments of acknowledgements, by id, oldest first. */
  async notes(ids: string[]): Promise<Map<string, Note[]>> {
    const rows = await this.changeRows(ids)
      .whereNotNull('action')
      .orderBy('id');
    const notes = new Map<string, Note[]>(ids.map(id => [id, []]));
    for (const row of rows) {
      const { at, by, comment } = toChange(row);
      if (by && comment) notes.get(row.incident_id)?.push({ at, by, comment });
    }
    return notes;
  }

  private changeRows(ids: string[]) {
    return this.db<ChangeRow>('incident_changes').whereIn('incident_id', ids);
  }

  private rowsDuring(from: number, to: number) {
    return this.db<IncidentRow>('incidents')
      .where(query =>
        query.where('since', '<=', to).orWhere('opened_at', '<=', to),
      )
      .where(query =>
        query.whereNull('resolved_at').orWhere('resolved_at', '>=', from),
      );
  }

  private openRows(cluster?: string) {
    return this.db<IncidentRow>('incidents')
      .whereNull('resolved_at')
      .where(cluster === undefined ? {} : { cluster });
  }
}
