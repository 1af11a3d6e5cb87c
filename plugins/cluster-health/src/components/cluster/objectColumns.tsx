import type {
  CertificateRequestRow,
  EventRow,
  LeaseRow,
  OperatorRow,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { Text } from '../../hooks/useText';
import { objectName } from '../../util/names';
import { Column } from '../common/DataTable';
import { StateBadge } from '../common/StateBadge';
import { Time } from '../common/Time';
import { LeaseBar } from './LeaseBar';

interface ObjectColumns {
  operators: Column<OperatorRow>[];
  certificateRequests: Column<CertificateRequestRow>[];
  leases: Column<LeaseRow>[];
  events: Column<EventRow>[];
}

export function objectColumns(
  t: Text,
  asOf: string,
  stale: boolean,
): ObjectColumns {
  const name: Column<{ name: string }> = {
    title: t('columns.name'),
    width: 190,
    cell: row => row.name,
  };
  const namespace: Column<{ namespace: string }> = {
    title: t('columns.namespace'),
    width: 150,
    cell: row => row.namespace,
  };
  const message: Column<{ message?: string }> = {
    title: t('columns.message'),
    width: 280,
    cell: row => row.message,
  };
  const state: Column<{ state: string }> = {
    title: t('columns.state'),
    cell: row => <StateBadge state={row.state} stale={stale} />,
  };
  return {
    operators: [
      name,
      state,
      namespace,
      { title: t('columns.version'), cell: row => row.version },
      message,
    ],
    certificateRequests: [
      { ...name, width: 130 },
      state,
      { title: t('columns.requester'), width: 180, cell: row => row.requester },
      {
        title: t('columns.asksFor'),
        width: 180,
        cell: row => [row.subject, ...row.names].filter(Boolean).join(', '),
      },
      { title: t('columns.signer'), width: 180, cell: row => row.signer },
      { title: t('columns.created'), cell: row => <Time at={row.createdAt} /> },
    ],
    leases: [
      name,
      state,
      {
        title: t('columns.leaseAge'),
        width: 240,
        cell: row => <LeaseBar lease={row} asOf={asOf} />,
      },
      namespace,
      { title: t('columns.holder'), width: 200, cell: row => row.holder },
      { title: t('columns.transitions'), cell: row => row.transitions },
    ],
    events: [
      {
        title: t('columns.object'),
        width: 200,
        cell: row => objectName(row.object),
      },
      { title: t('columns.reason'), width: 160, cell: row => row.reason },
      message,
      { title: t('columns.count'), width: 60, cell: row => row.count },
      {
        title: t('columns.lastSeen'),
        cell: row => <Time at={row.lastSeenAt} />,
      },
    ],
  };
}
