import type { ObjectTable } from '@cluster-health/backstage-plugin-cluster-health-common';
import { useLiveQuery } from '../../hooks/useLiveQuery';
import { useText } from '../../hooks/useText';
import { Column, DataTable } from '../common/DataTable';
import { Loaded } from '../common/Loaded';
import { Panel } from '../common/Panel';
import { Time } from '../common/Time';
import { useTextStyles } from '../common/useTextStyles';
import { objectColumns } from './objectColumns';

interface ObjectPanelProps<Row> {
  title: string;
  table: ObjectTable<Row>;
  columns: Column<Row>[];
  asOf: string;
}

function ObjectPanel<Row>({
  title,
  table: { rows, total },
  columns,
  asOf,
}: ObjectPanelProps<Row>) {
  const t = useText();
  const text = useTextStyles();
  return (
    <Panel
      title={title}
      aside={
        <span className={text.subtle}>
          {t('objects.asOf', { time: <Time at={asOf} /> })}
        </span>
      }
    >
      {rows.length ? (
        <DataTable label={title} rows={rows} columns={columns} />
      ) : (
        <p className={text.subtle}>{t('objects.none')}</p>
      )}
      {total > rows.length && (
        <p className={text.subtle}>
          {t('objects.truncated', {
            shown: String(rows.length),
            total: String(total),
          })}
        </p>
      )}
    </Panel>
  );
}

/** The cluster's CSVs, CSRs, leases and events. */
export function ObjectTables({
  cluster,
  stale,
}: {
  cluster: string;
  stale: boolean;
}): JSX.Element {
  const t = useText();
  const query = useLiveQuery('getObjects', cluster);
  return (
    <Loaded nested query={query} missing={t('missing.objects')}>
      {(objects, outdated) => {
        const { asOf } = objects;
        const columns = objectColumns(t, asOf, stale || outdated);
        return (
          <>
            <ObjectPanel
              title={t('objects.operators')}
              table={objects.operators}
              columns={columns.operators}
              asOf={asOf}
            />
            <ObjectPanel
              title={t('objects.certificateRequests')}
              table={objects.certificateRequests}
              columns={columns.certificateRequests}
              asOf={asOf}
            />
            <ObjectPanel
              title={t('objects.leases')}
              table={objects.leases}
              columns={columns.leases}
              asOf={asOf}
            />
            <ObjectPanel
              title={t('objects.events')}
              table={objects.events}
              columns={columns.events}
              asOf={asOf}
            />
          </>
        );
      }}
    </Loaded>
  );
}
