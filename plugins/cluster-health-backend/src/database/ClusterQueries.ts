import {
  Activity,
  ClusterObjects,
  Coverage,
  OperatorRow,
  Status,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { DeprecatedApi, JudgedOutlook } from '@cluster-health/engine';
import { Tenant } from '@cluster-health/engine';
import { Knex } from 'knex';
import { TimeColumn } from './sql';
import {
  ClusterRow,
  Span,
  StoredCluster,
  toStoredCluster,
} from './StoredCluster';
import { joinObjects, PartName, StoredObjects, Table } from './StoredObjects';
import { TenantPart } from './StoredTenants';

const ACTIVITY_LIMIT = 500;

/** The bulky parts of a verdict, kept apart so that each is written and read only when needed. */
export interface Documents {
  activity: Activity[];
  coverage: Coverage[];
  expiries: JudgedOutlook['expiries'];
  upgrade?: JudgedOutlook['upgrade'];
  deprecatedApis: readonly DeprecatedApi[];
  objects: StoredObjects;
  operators: Pick<
    OperatorRow,
    'namespace' | 'operator' | 'version' | 'state'
  >[];
  [part: PartName]: object[];
  [part: TenantPart]: Tenant[];
}

interface SpanRow {
  cluster: string;
  status: Status;
  from_at: TimeColumn;
  to_at: TimeColumn;
}

/** Reads clusters. Without `cluster`, one query answers for the whole fleet. */
export class ClusterQueries {
  constructor(private readonly db: Knex) {}

  /** Those that are monitored now. */
  async list(cluster?: string): Promise<StoredCluster[]> {
    const rows = await this.db<ClusterRow>('clusters')
      .whereNull('removed_at')
      .where(cluster === undefined ? {} : { name: cluster });
    return rows.map(toStoredCluster);
  }

  /** With those that were removed, whose history is still kept. */
  async listAll(): Promise<StoredCluster[]> {
    return (await this.db<ClusterRow>('clusters')).map(toStoredCluster);
  }

  /** Finds a removed cluster too. */
  async find(name: string): Promise<StoredCluster | undefined> {
    const row = await this.db<ClusterRow>('clusters').where({ name }).first();
    return row && toStoredCluster(row);
  }

  async documents<T extends keyof Documents>(
    type: T,
    cluster?: string,
  ): Promise<Map<string, Documents[T]>> {
    const rows: { cluster: string; body: string }[] = await this.db(
      'cluster_documents',
    )
      .select('cluster', 'body')
      .where(cluster === undefined ? { type } : { type, cluster });
    return new Map(rows.map(row => [row.cluster, JSON.parse(row.body)]));
  }

  /** Every row of `table`, or of all tables. One statement, so that the parts are of one reading. */
  async objects(
    cluster: string,
    table?: Table,
  ): Promise<ClusterObjects | undefined> {
    const rows: { type: string; body: string }[] = await this.db(
      'cluster_documents',
    )
      .select('type', 'body')
      .where({ cluster })
      .where(query =>
        query
          .where({ type: 'objects' })
          .orWhere('type', 'like', `rows/${table ?? ''}%`),
      );
    const bodies = new Map(rows.map(row => [row.type, row.body]));
    const head = bodies.get('objects');
    return head === undefined
      ? undefined
      : joinObjects(JSON.parse(head), bodies);
  }

  /** The closed spans that end after `from`, by cluster. */
  async spans(from: number, cluster?: string): Promise<Map<string, Span[]>> {
    const rows = await this.db<SpanRow>('status_spans')
      .where('to_at', '>', from)
      .where(cluster === undefined ? {} : { cluster });
    const spans = rows.map(row => ({
      cluster: row.cluster,
      status: row.status,
      from: Number(row.from_at),
      to: Number(row.to_at),
    }));
    return Map.groupBy(spans, each => each.cluster);
  }

  /** Newest first. */
  async activity(
    cluster: string,
    from: number,
    to: number,
  ): Promise<Activity[]> {
    const bodies: string[] = await this.db('activity')
      .where({ cluster })
      .whereBetween('at', [from, to])
      .orderBy([{ column: 'at', order: 'desc' }, 'digest'])
      .limit(ACTIVITY_LIMIT)
      .pluck('body');
    return bodies.map(body => JSON.parse(body));
  }
}
