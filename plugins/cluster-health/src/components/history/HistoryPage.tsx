import { Link } from '@backstage/core-components';
import type { IncidentHistory } from '@cluster-health/backstage-plugin-cluster-health-common';
import { IncidentQuery } from '../../api/ClusterHealthApi';
import { useLinks } from '../../hooks/useLinks';
import { useLiveSearch } from '../../hooks/useLiveQuery';
import { useSettled } from '../../hooks/useSettled';
import { useText } from '../../hooks/useText';
import { useTimeFormat } from '../../hooks/useTimeFormat';
import { UrlState, useUrlState } from '../../hooks/useUrlState';
import { DAY } from '../../util/durations';
import { Badge } from '../common/Badge';
import { DataTable } from '../common/DataTable';
import { Field } from '../common/Field';
import { Loaded } from '../common/Loaded';
import { Notice } from '../common/Notice';
import { Panel } from '../common/Panel';
import { Row } from '../common/Row';
import { SearchField } from '../common/SearchField';
import { Time } from '../common/Time';
import { EndedBadge } from '../incident/EndedBadge';
import { Lasted } from '../incident/Lasted';
import { ExportButton } from './ExportButton';

const PAGE_SIZE = 25;
const PERIODS_IN_DAYS = [1, 7, 30, 90];

/** A moment of a date in the reader's time zone. A date that is still being typed is none. */
function momentOf(date: string, time: string): string | undefined {
  const moment = new Date(`${date}T${time}`);
  return /^[12]\d{3}-/.test(date) && moment.getTime()
    ? moment.toISOString()
    : undefined;
}

function periodOf(url: UrlState): IncidentQuery {
  const period = url.get('period');
  if (period !== 'dates')
    return { days: PERIODS_IN_DAYS.find(each => String(each) === period) };
  return {
    from: momentOf(url.get('from'), '00:00'),
    to: momentOf(url.get('to'), '23:59:59.999'),
  };
}

function PeriodFields({ url }: { url: UrlState }) {
  const t = useText();
  const format = useTimeFormat();
  return (
    <>
      <Field
        label={t('timeline.range')}
        value={url.get('period')}
        options={[
          ['', t('history.always')],
          ...PERIODS_IN_DAYS.map((days): [string, string] => [
            String(days),
            format.duration(days * DAY),
          ]),
          ['dates', t('history.dates')],
        ]}
        onChange={period => url.set({ period, from: '', to: '' })}
      />
      {url.get('period') === 'dates' &&
        (['from', 'to'] as const).map(end => (
          <Field
            key={end}
            type="date"
            label={t(`history.${end}`)}
            defaultValue={url.get(end)}
            onChange={date => url.set({ [end]: date })}
          />
        ))}
    </>
  );
}

function HistoryTable({
  history,
  url,
}: {
  history: IncidentHistory;
  url: UrlState;
}) {
  const t = useText();
  const links = useLinks();
  return (
    <DataTable
      label={t('history.title')}
      rows={history.incidents}
      rowKey={row => row.id}
      pageSize={PAGE_SIZE}
      total={history.total}
      url={url}
      columns={[
        {
          title: t('columns.incident'),
          width: 260,
          cell: row => (
            <Link to={links.incident(row.id)} underline="always">
              {row.title}
            </Link>
          ),
        },
        {
          title: t('columns.severity'),
          cell: row => <Badge tone={row.severity} />,
        },
        { title: t('columns.cluster'), width: 130, cell: row => row.cluster },
        {
          title: t('columns.began'),
          cell: row => <Time clock at={row.since} />,
        },
        {
          title: t('columns.lasted'),
          width: 110,
          cell: row => <Lasted incident={row} />,
        },
        {
          title: t('columns.state'),
          cell: row =>
            row.resolvedAt ? <EndedBadge incident={row} /> : t('history.open'),
        },
      ]}
    />
  );
}

/** The fleet's open and past incidents. */
export function HistoryPage(): JSX.Element {
  const t = useText();
  const url = useUrlState();
  const filter = { search: useSettled(url.get('q').trim()), ...periodOf(url) };
  const query = useLiveSearch('getIncidents', {
    ...filter,
    offset: (url.page - 1) * PAGE_SIZE,
    limit: PAGE_SIZE,
  });
  return (
    <Panel
      level={2}
      title={t('history.title')}
      aside={<ExportButton query={filter} />}
    >
      <Row rowGap={14}>
        <SearchField
          url={url}
          label={t('history.search')}
          placeholder={t('history.searchHint')}
        />
        <PeriodFields url={url} />
      </Row>
      <Loaded query={query}>
        {history =>
          history.total ? (
            <HistoryTable history={history} url={url} />
          ) : (
            <Notice tone="info" title={t('history.empty.title')}>
              {t('history.empty.advice')}
            </Notice>
          )
        }
      </Loaded>
    </Panel>
  );
}
