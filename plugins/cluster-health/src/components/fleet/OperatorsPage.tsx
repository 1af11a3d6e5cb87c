import { Link } from '@backstage/core-components';
import type { OperatorMatrix } from '@cluster-health/backstage-plugin-cluster-health-common';
import { useMemo } from 'react';
import { useLinks } from '../../hooks/useLinks';
import { useLiveQuery } from '../../hooks/useLiveQuery';
import { useText } from '../../hooks/useText';
import { useUrlState } from '../../hooks/useUrlState';
import { matcherFor } from '../../util/names';
import { ClusterFlags } from '../cluster/ClusterFlags';
import { DataTable } from '../common/DataTable';
import { Loaded } from '../common/Loaded';
import { Notice } from '../common/Notice';
import { Panel } from '../common/Panel';
import { Row } from '../common/Row';
import { SearchField } from '../common/SearchField';
import { StateBadge } from '../common/StateBadge';
import { ToneIcon } from '../common/ToneIcon';
import { useTextStyles } from '../common/useTextStyles';
import { MatrixRow, matrixRows } from './matrixRows';
import { UnreadableNotice } from './UnreadableNotice';
import { useClusterFlags } from './useClusterFlags';

const COLUMN_LIMIT = 50;

function Matrix({
  matrix,
  outdated,
}: {
  matrix: OperatorMatrix;
  outdated: boolean;
}) {
  const t = useText();
  const text = useTextStyles();
  const links = useLinks();
  const url = useUrlState();
  const flagsOf = useClusterFlags(outdated);
  const isStale = (cluster: string) => flagsOf(cluster)?.stale ?? true;

  const operatorSearch = url.get('operator');
  const [operators, allRows] = useMemo(() => {
    const matches = matcherFor(operatorSearch);
    const isUnsettled = ({ installs }: OperatorMatrix['operators'][number]) =>
      Number(installs.some(each => each.state !== 'Succeeded'));
    const chosen = matrix.operators
      .map(({ operator, installs }) => ({
        operator,
        installs: installs.filter(({ version, state }) =>
          matches([`${operator}.v${version}`, state]),
        ),
      }))
      .filter(each => each.installs.length)
      .sort((a, b) => isUnsettled(b) - isUnsettled(a));
    return [chosen, matrixRows(chosen)];
  }, [matrix, operatorSearch]);
  const matches = matcherFor(url.get('q'));
  const rows = allRows.filter(row => matches([row.cluster]));
  const present = operators.filter(({ operator }) =>
    rows.some(row => row.installs.has(operator)),
  );

  const installsOf = (row: MatrixRow, operator: string) =>
    row.installs.get(operator)?.map(({ namespace, version, state }, index) => (
      <div key={index} title={namespace}>
        {state === 'Succeeded' ? (
          <ToneIcon
            tone={isStale(row.cluster) ? 'unknown' : 'healthy'}
            label={state}
          />
        ) : (
          <StateBadge state={state} stale={isStale(row.cluster)} />
        )}{' '}
        {version}
      </div>
    )) ?? (
      <span className={text.subtle} title={t('operators.notInstalled')}>
        –
      </span>
    );

  return (
    <>
      <Row rowGap={14}>
        <SearchField url={url} label={t('fleet.search')} />
        <SearchField
          url={url}
          parameter="operator"
          label={t('operators.search')}
          placeholder={t('operators.searchHint')}
        />
      </Row>
      {present.length > COLUMN_LIMIT && (
        <p className={text.subtle}>
          {t('operators.truncated', {
            shown: String(COLUMN_LIMIT),
            total: String(present.length),
          })}
        </p>
      )}
      {rows.length ? (
        <DataTable
          label={t('pages.operators')}
          rows={rows}
          rowKey={row => row.cluster}
          pageSize={20}
          url={url}
          columns={[
            {
              title: t('columns.cluster'),
              width: 160,
              cell: ({ cluster }) => (
                <>
                  <Link to={links.cluster(cluster)}>{cluster}</Link>
                  <ClusterFlags flags={flagsOf(cluster)} />
                </>
              ),
            },
            ...present.slice(0, COLUMN_LIMIT).map(({ operator }) => ({
              title: operator,
              width: 120,
              cell: (row: MatrixRow) => installsOf(row, operator),
            })),
          ]}
        />
      ) : (
        <Notice tone="info" title={t('fleet.noMatch')} />
      )}
    </>
  );
}

/** Each operator's version and state by cluster. */
export function OperatorsPage(): JSX.Element {
  const t = useText();
  const query = useLiveQuery('getOperatorMatrix');
  return (
    <Panel level={2} title={t('pages.operators')}>
      <Loaded query={query}>
        {(matrix, outdated) => (
          <>
            <UnreadableNotice view="operators" unreadable={matrix.unreadable} />
            {matrix.operators.length ? (
              <Matrix matrix={matrix} outdated={outdated} />
            ) : (
              <Notice tone="info" title={t('operators.empty.title')}>
                {t('operators.empty.advice')}
              </Notice>
            )}
          </>
        )}
      </Loaded>
    </Panel>
  );
}
