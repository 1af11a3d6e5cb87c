import type { ClusterSummary } from '@cluster-health/backstage-plugin-cluster-health-common';
import ViewList from '@material-ui/icons/ViewList';
import ViewModule from '@material-ui/icons/ViewModule';
import { useText } from '../../hooks/useText';
import { UrlState } from '../../hooks/useUrlState';
import { compareNames, shortEntityName } from '../../util/names';
import { Field } from '../common/Field';
import { Row } from '../common/Row';
import { SearchField } from '../common/SearchField';
import { Toggle } from '../common/Toggle';
import { ToneIcon } from '../common/ToneIcon';
import { WORST_FIRST } from './selectClusters';

interface FleetFiltersProps {
  url: UrlState;
  all: ClusterSummary[];
  /** Those that pass every filter but the status, to be counted by status. */
  selected: ClusterSummary[];
}

export function FleetFilters({
  url,
  all,
  selected,
}: FleetFiltersProps): JSX.Element {
  const t = useText();
  const table = url.get('view') === 'table';
  return (
    <>
      <Row spread>
        <Row>
          {WORST_FIRST.map(status => {
            const pressed = url.get('status') === status;
            return (
              <Toggle
                key={status}
                pressed={pressed}
                onClick={() => url.set({ status: pressed ? '' : status })}
              >
                <ToneIcon tone={status} />
                <strong>
                  {selected.filter(each => each.status === status).length}
                </strong>{' '}
                {t(`status.${status}`)}
              </Toggle>
            );
          })}
        </Row>
        <Row>
          <Toggle pressed={!table} onClick={() => url.set({ view: '' })}>
            <ViewModule fontSize="small" />
            {t('fleet.cards')}
          </Toggle>
          <Toggle pressed={table} onClick={() => url.set({ view: 'table' })}>
            <ViewList fontSize="small" />
            {t('fleet.table')}
          </Toggle>
        </Row>
      </Row>
      <Row rowGap={14}>
        <SearchField
          url={url}
          label={t('fleet.search')}
          placeholder={t('fleet.searchHint')}
        />
        {(['owner', 'environment'] as const).map(name => {
          const values = [
            ...new Set([url.get(name), ...all.map(each => each[name] ?? '')]),
          ]
            .filter(Boolean)
            .sort(compareNames);
          return (
            values.length > 0 && (
              <Field
                key={name}
                label={t(`columns.${name}`)}
                style={{ minWidth: 140, maxWidth: 260 }}
                value={url.get(name)}
                onChange={value => url.set({ [name]: value })}
                options={[
                  ['', t('common.any')],
                  ...values.map((value): [string, string] => [
                    value,
                    name === 'owner' ? shortEntityName(value) : value,
                  ]),
                ]}
              />
            )
          );
        })}
      </Row>
    </>
  );
}
