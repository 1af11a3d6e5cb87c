import { useLiveSearch } from '../../hooks/useLiveQuery';
import { useSettled } from '../../hooks/useSettled';
import { useText } from '../../hooks/useText';
import { UrlState, useUrlState } from '../../hooks/useUrlState';
import { DataTable } from '../common/DataTable';
import { Loaded } from '../common/Loaded';
import { Panel } from '../common/Panel';
import { Row } from '../common/Row';
import { SearchField } from '../common/SearchField';
import { Time } from '../common/Time';
import { useTextStyles } from '../common/useTextStyles';
import { ObjectColumn, objectColumns, RowOf, Table } from './objectColumns';

const TABLES: Table[] = [
  'operators',
  'certificateRequests',
  'leases',
  'events',
];
const PAGE_SIZE = 10;

interface ObjectTablesProps {
  cluster: string;
  stale: boolean;
}

function keyOf(row: RowOf<Table>): string {
  return 'object' in row
    ? JSON.stringify([row.name, row.object, row.name ? '' : row.message])
    : JSON.stringify([row.name, 'namespace' in row && row.namespace]);
}

function ObjectPanel<T extends Table>({
  cluster,
  stale,
  table,
  search,
}: ObjectTablesProps & { table: T; search: string }) {
  const t = useText();
  const text = useTextStyles();
  const url = useUrlState(`${table}.`);
  const title = t(`objects.${table as Table}`);
  const columnsOf = (outdated: boolean): ObjectColumn<RowOf<T>>[] =>
    objectColumns(t, stale || outdated)[table];
  const sorting = url.get('sort');
  const query = useLiveSearch('getObjects', cluster, {
    table,
    search,
    sort: columnsOf(false).find(each => each.sort === sorting.replace(/^-/, ''))
      ?.sort,
    order: sorting.startsWith('-') ? 'desc' : undefined,
    offset: (url.page - 1) * PAGE_SIZE,
    limit: PAGE_SIZE,
  });
  const { total = 0, outOf = total } = query.data?.[table] ?? {};
  return (
    <Panel
      title={title}
      aside={
        outOf > 0 && (
          <span className={text.subtle} role="status">
            {search
              ? t('objects.matching', {
                  matching: String(total),
                  total: String(outOf),
                })
              : t('objects.total', { total: String(outOf) })}
            {stale && (
              <>
                {' '}
                · {t('objects.asOf', { time: <Time at={query.data?.asOf} /> })}
              </>
            )}
          </span>
        )
      }
    >
      <Loaded nested query={query} missing={t('missing.objects')}>
        {(objects, outdated) =>
          total ? (
            <DataTable<RowOf<T>>
              label={title}
              rows={objects[table].rows}
              rowKey={keyOf}
              columns={columnsOf(outdated)}
              pageSize={PAGE_SIZE}
              total={total}
              url={url}
            />
          ) : (
            <p className={text.subtle}>
              {outOf ? t('objects.noMatch') : t('objects.none')}
            </p>
          )
        }
      </Loaded>
    </Panel>
  );
}

/** The cluster's CSVs, CSRs, leases and events, which the server searches, sorts and pages. */
export function ObjectTables(props: ObjectTablesProps): JSX.Element {
  const t = useText();
  const url = useUrlState();
  const search = useSettled(url.get('q').trim());
  const firstPages = Object.fromEntries(
    TABLES.map(table => [`${table}.page`, '']),
  );
  const searchUrl: UrlState = {
    ...url,
    set: changes => url.set({ ...firstPages, ...changes }),
  };
  return (
    <>
      <Row>
        <SearchField
          url={searchUrl}
          label={t('objects.search')}
          placeholder={t('objects.searchHint')}
        />
      </Row>
      {TABLES.map(table => (
        <ObjectPanel
          key={`${props.cluster} ${table}`}
          {...props}
          table={table}
          search={search}
        />
      ))}
    </>
  );
}
