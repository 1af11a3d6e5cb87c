import type { ClusterSummary } from '@cluster-health/backstage-plugin-cluster-health-common';
import CloudOff from '@material-ui/icons/CloudOff';
import ViewList from '@material-ui/icons/ViewList';
import ViewModule from '@material-ui/icons/ViewModule';
import ToggleButton from '@material-ui/lab/ToggleButton';
import ToggleButtonGroup from '@material-ui/lab/ToggleButtonGroup';
import { useText } from '../../hooks/useText';
import { UrlState } from '../../hooks/useUrlState';
import { compareNames, shortEntityName } from '../../util/names';
import { Field } from '../common/Field';
import { Row } from '../common/Row';
import { SearchField } from '../common/SearchField';
import { ToneIcon } from '../common/ToneIcon';
import { useToggleStyles } from '../common/useToggleStyles';
import { FACET_NAMES, FACETS, hasStatus, WORST_FIRST } from './selectClusters';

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
  const classes = useToggleStyles();
  const labelOf = (name: string, value: string) => {
    if (name === 'nodes')
      return t(value === 'all' ? 'facts.all' : 'facts.short');
    return name === 'owner' ? shortEntityName(value) : value;
  };
  return (
    <>
      <Row spread>
        <Row>
          {[...WORST_FIRST, 'stale' as const].map(status => {
            const pressed = url.get('status') === status;
            return (
              <ToggleButton
                key={status}
                classes={classes}
                value={status}
                selected={pressed}
                onClick={() => url.set({ status: pressed ? '' : status })}
              >
                {status === 'stale' ? (
                  <CloudOff fontSize="small" />
                ) : (
                  <ToneIcon tone={status} />
                )}
                <strong>
                  {selected.filter(each => hasStatus(each, status)).length}
                </strong>{' '}
                {status === 'stale' ? t('fleet.stale') : t(`status.${status}`)}
              </ToggleButton>
            );
          })}
        </Row>
        <ToggleButtonGroup
          exclusive
          value={url.get('view') === 'table' ? 'table' : ''}
          onChange={(_, view) => view !== null && url.set({ view })}
        >
          <ToggleButton classes={classes} value="">
            <ViewModule fontSize="small" />
            {t('fleet.cards')}
          </ToggleButton>
          <ToggleButton classes={classes} value="table">
            <ViewList fontSize="small" />
            {t('fleet.table')}
          </ToggleButton>
        </ToggleButtonGroup>
      </Row>
      <Row rowGap={14}>
        <SearchField
          url={url}
          label={t('fleet.search')}
          placeholder={t('fleet.searchHint')}
        />
        {FACET_NAMES.map(name => {
          const values = [
            ...new Set([
              url.get(name),
              ...all.map(each => FACETS[name](each) ?? ''),
            ]),
          ]
            .filter(Boolean)
            .sort(compareNames);
          return (
            values.length > 0 && (
              <Field
                key={name}
                label={t(`columns.${name}`)}
                style={{ minWidth: 130, maxWidth: 260 }}
                value={url.get(name)}
                onChange={value => url.set({ [name]: value })}
                options={[
                  ['', t('common.any')],
                  ...values.map((value): [string, string] => [
                    value,
                    labelOf(name, value),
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
