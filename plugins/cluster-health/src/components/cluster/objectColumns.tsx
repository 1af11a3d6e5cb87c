import type {
  ClusterObjects,
  ObjectQuery,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { Text } from '../../hooks/useText';
import { objectName } from '../../util/names';
import { Column } from '../common/DataTable';
import { LongText } from '../common/LongText';
import { StateBadge } from '../common/StateBadge';
import { Time } from '../common/Time';
import { LeaseRenewal } from './LeaseRenewal';

export type Table = NonNullable<ObjectQuery['table']>;
export type RowOf<T extends Table> = ClusterObjects[T]['rows'][number];
export type ObjectColumn<Row> = Column<Row> & Pick<ObjectQuery, 'sort'>;

export function objectColumns(
  t: Text,
  stale: boolean,
): { [T in Table]: ObjectColumn<RowOf<T>>[] } {
  const name: ObjectColumn<{ name: string }> = {
    title: t('columns.name'),
    sort: 'name',
    width: 190,
    cell: row => row.name,
  };
  const namespace: ObjectColumn<{ namespace: string }> = {
    title: t('columns.namespace'),
    sort: 'namespace',
    width: 150,
    cell: row => row.namespace,
  };
  const message: ObjectColumn<{ message?: string }> = {
    title: t('columns.message'),
    width: 280,
    cell: row => <LongText text={row.message} />,
  };
  const created: ObjectColumn<{ createdAt?: string }> = {
    title: t('columns.created'),
    sort: 'age',
    cell: row => <Time at={row.createdAt} />,
  };
  const state: ObjectColumn<{
    state: string;
    phase?: string;
    condition?: string;
  }> = {
    title: t('columns.state'),
    sort: 'state',
    cell: row => (
      <>
        <StateBadge state={row.state} label={row.condition} stale={stale} />
        {row.phase && row.phase !== row.state && (
          <div>{t('objects.phase', { phase: row.phase })}</div>
        )}
      </>
    ),
  };
  return {
    operators: [
      name,
      state,
      namespace,
      {
        title: t('columns.version'),
        sort: 'version',
        cell: row => row.version,
      },
      message,
      created,
    ],
    certificateRequests: [
      { ...name, width: 130 },
      state,
      {
        title: t('columns.requester'),
        sort: 'requester',
        width: 180,
        cell: row => row.requester,
      },
      {
        title: t('columns.asksFor'),
        width: 180,
        cell: row => (
          <LongText
            text={[row.subject, ...row.names].filter(Boolean).join(', ')}
          />
        ),
      },
      {
        title: t('columns.signer'),
        sort: 'signer',
        width: 180,
        cell: row => row.signer,
      },
      created,
    ],
    leases: [
      name,
      state,
      {
        title: t('columns.leaseAge'),
        width: 160,
        cell: row => <LeaseRenewal lease={row} stale={stale} />,
      },
      namespace,
      {
        title: t('columns.holder'),
        sort: 'holder',
        width: 180,
        cell: row => row.holder,
      },
      {
        title: t('columns.transitions'),
        sort: 'transitions',
        cell: row => row.transitions,
      },
      created,
    ],
    events: [
      {
        title: t('columns.object'),
        sort: 'name',
        width: 200,
        cell: row => <span title={row.name}>{objectName(row.object)}</span>,
      },
      {
        title: t('columns.reason'),
        sort: 'reason',
        width: 160,
        cell: row => row.reason,
      },
      message,
      {
        title: t('columns.count'),
        sort: 'count',
        width: 60,
        cell: row => row.count,
      },
      {
        title: t('columns.lastSeen'),
        sort: 'age',
        cell: row => <Time at={row.lastSeenAt} />,
      },
    ],
  };
}
