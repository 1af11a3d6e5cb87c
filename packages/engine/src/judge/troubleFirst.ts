import type { ClusterObjects } from '@cluster-health/backstage-plugin-cluster-health-common';
import { compareText } from '../core/collections';
import { timeOf } from '../core/time';

type Table = Exclude<keyof ClusterObjects, 'asOf'>;
type RowOf<T extends Table> = ClusterObjects[T]['rows'][number];

const REQUEST_RANKS = {
  Denied: 0,
  Failed: 0,
  Pending: 1,
  Approved: 2,
  Issued: 3,
};

const newest = (time?: string) => -(timeOf(time) ?? 0);

/** Two ranks, lowest first, and a name for what they leave tied. */
const RANKS: { [T in Table]: (row: RowOf<T>) => [number, number, string] } = {
  operators: ({ state, namespace, name }) => [
    Number(state !== 'Failed' && state !== 'Looping'),
    Number(state === 'Succeeded'),
    `${namespace} ${name}`,
  ],
  certificateRequests: ({ state, createdAt, name }) => [
    REQUEST_RANKS[state],
    newest(createdAt),
    name,
  ],
  leases: ({ state, namespace, name }) => [
    Number(state !== 'Expired'),
    Number(namespace === 'kube-node-lease'),
    `${namespace} ${name}`,
  ],
  events: ({ lastSeenAt, object, name }) => [
    0,
    newest(lastSeenAt),
    `${object.namespace} ${name}`,
  ],
};

/**
 * A table's rows with what needs attention first, then the newest.
 *
 * @public
 */
export function troubleFirst<T extends Table>(
  table: T,
  rows: readonly RowOf<T>[],
): RowOf<T>[] {
  return rows
    .map(row => ({ row, rank: RANKS[table](row) }))
    .sort(
      ({ rank: a }, { rank: b }) =>
        a[0] - b[0] || a[1] - b[1] || compareText(a[2], b[2]),
    )
    .map(each => each.row);
}
