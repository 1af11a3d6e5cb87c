import {
  ClusterObjects,
  ObjectQuery,
  ObjectTable,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { troubleFirst } from '@cluster-health/engine';
import { RowOf, Table } from '../database/StoredObjects';
import { matcherFor } from '../util/matcherFor';

type Value = string | number | undefined;
type Columns = Partial<Record<NonNullable<ObjectQuery['sort']>, Value>>;

const DEFAULT_LIMIT = 200;
const collator = new Intl.Collator('en', { numeric: true });

/** The youngest is the least. */
const ageOf = (time?: string) => (time ? -Date.parse(time) : undefined);

/** What each table's rows are sorted by, and the texts in which they are searched. */
const VIEWS: {
  [T in Table]: {
    columns(row: RowOf<T>): Columns;
    texts(row: RowOf<T>): (string | undefined)[];
  };
} = {
  operators: {
    columns: row => ({ ...row, age: ageOf(row.createdAt) }),
    texts: row => [
      `${row.namespace}/${row.name}`,
      row.version,
      row.state,
      row.phase,
      row.message,
    ],
  },
  certificateRequests: {
    columns: row => ({ ...row, age: ageOf(row.createdAt) }),
    texts: row => [
      row.name,
      row.condition ?? row.state,
      row.signer,
      row.requester,
      row.subject,
      ...row.names,
    ],
  },
  leases: {
    columns: row => ({ ...row, age: ageOf(row.createdAt) }),
    texts: row => [`${row.namespace}/${row.name}`, row.state, row.holder],
  },
  events: {
    columns: row => ({ ...row, ...row.object, age: ageOf(row.lastSeenAt) }),
    texts: ({ name, object, reason, message }) => [
      name,
      `${object.kind}/${object.name}`,
      object.namespace && `${object.namespace}/${object.name}`,
      reason,
      message,
    ],
  },
};

/** Rows without the value come last, in either order. */
function compare(a: Value, b: Value, sign: number): number {
  if (a === undefined || b === undefined)
    return Number(a === undefined) - Number(b === undefined);
  return (
    sign *
    (typeof a === 'number' ? a - Number(b) : collator.compare(a, String(b)))
  );
}

/** The page of each table that a query asks for. */
export function selectObjects(
  objects: ClusterObjects,
  query: ObjectQuery,
): ClusterObjects {
  const { search, sort, order, offset = 0, limit = DEFAULT_LIMIT } = query;
  const matches = matcherFor(search);
  function select<T extends Table>(table: T): ObjectTable<RowOf<T>> {
    const outOf = objects[table].total;
    if ((query.table ?? table) !== table) return { rows: [], total: 0, outOf };
    const { columns, texts } = VIEWS[table];
    const all: RowOf<T>[] = objects[table].rows;
    let rows = troubleFirst(
      table,
      search ? all.filter(row => matches(texts(row))) : all,
    );
    if (sort) {
      rows = rows
        .map(row => ({ row, value: columns(row)[sort] }))
        .sort((a, b) => compare(a.value, b.value, order === 'desc' ? -1 : 1))
        .map(each => each.row);
    }
    const total = search ? rows.length : outOf;
    return { rows: rows.slice(offset, offset + limit), total, outOf };
  }
  return {
    asOf: objects.asOf,
    operators: select('operators'),
    certificateRequests: select('certificateRequests'),
    leases: select('leases'),
    events: select('events'),
  };
}
