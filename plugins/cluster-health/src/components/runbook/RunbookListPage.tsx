import { Link } from '@backstage/core-components';
import { useBackendQuery } from '../../hooks/useBackendQuery';
import { useLinks } from '../../hooks/useLinks';
import { useText } from '../../hooks/useText';
import { useUrlState } from '../../hooks/useUrlState';
import { matcherFor } from '../../util/names';
import { DataTable } from '../common/DataTable';
import { Loaded } from '../common/Loaded';
import { Panel } from '../common/Panel';
import { Row } from '../common/Row';
import { SearchField } from '../common/SearchField';

export function RunbookListPage(): JSX.Element {
  const t = useText();
  const links = useLinks();
  const url = useUrlState();
  const query = useBackendQuery(['getRunbooks'], api => api.getRunbooks());
  const matches = matcherFor(url.get('q'));
  return (
    <Panel level={2} title={t('pages.runbooks')}>
      <Row>
        <SearchField url={url} label={t('runbook.search')} />
      </Row>
      <Loaded query={query}>
        {({ runbooks }) => (
          <DataTable
            label={t('pages.runbooks')}
            pageSize={100}
            rows={runbooks.filter(({ id, title }) => matches([id, title]))}
            columns={[
              {
                title: t('incident.runbook'),
                width: 170,
                cell: row => (
                  <Link to={links.runbook(row.id)}>{row.title}</Link>
                ),
              },
              { title: t('silences.matchers.check'), cell: row => row.id },
            ]}
          />
        )}
      </Loaded>
    </Panel>
  );
}
