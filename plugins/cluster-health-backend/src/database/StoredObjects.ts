import {
  ClusterObjects,
  LeaseRow,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { crc32 } from 'node:zlib';

export const TABLES = [
  'operators',
  'certificateRequests',
  'leases',
  'events',
] as const;
export type Table = (typeof TABLES)[number];
export type RowOf<T extends Table> = ClusterObjects[T]['rows'][number];

/** The name of a document that holds some of a table's rows. */
export type PartName = `rows/${Table}/${number}`;

const ROWS_IN_A_PART = 200;

/** The document that every reading rewrites. A table is the rows here and those of its parts. */
export interface StoredObjects extends ClusterObjects {
  parts?: PartName[];
  /** `renewedAt` of each lease in the parts, so that renewals change no part. */
  renewals?: (string | null)[];
}

/** A row stays in its part until the table doubles or halves, so a change rewrites one part. */
function partition<Row extends { name?: string; namespace?: string }>(
  rows: Row[],
): Row[][] {
  if (!rows.length) return [];
  const count =
    2 ** Math.ceil(Math.log2(Math.ceil(rows.length / ROWS_IN_A_PART)));
  const parts = Array.from({ length: count }, (): Row[] => []);
  for (const row of rows)
    parts[crc32(`${row.namespace}/${row.name}`) % count].push(row);
  return parts;
}

/** Cuts tables of any size into documents that are written only when they change. */
export function splitObjects(objects: ClusterObjects): {
  objects: StoredObjects;
  parts: Record<PartName, object[]>;
} {
  const head = { ...objects };
  const parts: Record<PartName, object[]> = {};
  const renewals: (string | null)[] = [];
  const withoutRenewal = ({ renewedAt, ...row }: LeaseRow) => {
    renewals.push(renewedAt ?? null);
    return row;
  };
  for (const table of TABLES) {
    head[table] = { rows: [], total: objects[table].total };
    partition<RowOf<Table>>(objects[table].rows).forEach((rows, index) => {
      parts[`rows/${table}/${index}`] =
        table === 'leases' ? (rows as LeaseRow[]).map(withoutRenewal) : rows;
    });
  }
  const names = Object.keys(parts) as PartName[];
  return { objects: { ...head, parts: names, renewals }, parts };
}

/** Undoes `splitObjects`, but for the order of rows. A table whose parts are not given stays empty. */
export function joinObjects(
  { parts = [], renewals = [], ...head }: StoredObjects,
  bodies: ReadonlyMap<string, string>,
): ClusterObjects {
  const tableOf = <T extends Table>(table: T) => {
    const more = parts
      .filter(name => name.startsWith(`rows/${table}/`))
      .flatMap((name): RowOf<T>[] => JSON.parse(bodies.get(name) ?? '[]'));
    return {
      rows: [...head[table].rows, ...more] as RowOf<T>[],
      total: head[table].total,
    };
  };
  const leases = tableOf('leases');
  leases.rows.forEach((row, index) => {
    row.renewedAt ??= renewals[index] ?? undefined;
  });
  return {
    asOf: head.asOf,
    operators: tableOf('operators'),
    certificateRequests: tableOf('certificateRequests'),
    leases,
    events: tableOf('events'),
  };
}
