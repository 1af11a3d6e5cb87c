import type { ClusterSummary } from '@cluster-health/backstage-plugin-cluster-health-common';
import Button from '@material-ui/core/Button';
import Typography from '@material-ui/core/Typography';
import { useMemo } from 'react';
import { useLiveQuery } from '../../hooks/useLiveQuery';
import { useText } from '../../hooks/useText';
import { useUrlState } from '../../hooks/useUrlState';
import { lastKnown } from '../../util/lastKnown';
import { CardGrid } from '../cluster/CardGrid';
import { Loaded } from '../common/Loaded';
import { Notice } from '../common/Notice';
import { Pager } from '../common/Pager';
import { FleetFilters } from './FleetFilters';
import { FleetTable } from './FleetTable';
import { OutdatedRoleNotice } from './OutdatedRoleNotice';
import {
  FACET_NAMES,
  hasStatus,
  selectClusters,
  worstFirst,
} from './selectClusters';
import { useFleetSearch } from './useFleetSearch';

const CARDS_PER_PAGE = 24;
const NO_FILTERS = Object.fromEntries(
  ['q', 'status', ...FACET_NAMES].map(name => [name, '']),
);

function Fleet({
  clusters,
  outdated,
  loadedAt,
  inMemory,
}: {
  clusters: ClusterSummary[];
  outdated: boolean;
  loadedAt?: number;
  inMemory?: boolean;
}) {
  const t = useText();
  const url = useUrlState();
  const all = useMemo(
    () => worstFirst(clusters.map(each => lastKnown(each, outdated))),
    [clusters, outdated],
  );
  const search = useFleetSearch(url.get('q').trim(), loadedAt);
  const selected = selectClusters(all, url, search.data);
  const status = url.get('status');
  const shown = status
    ? selected.filter(each => hasStatus(each, status))
    : selected;

  return (
    <>
      <Typography variant="srOnly" component="h2">
        {t('pages.clusters')}
      </Typography>
      {inMemory && (
        <Notice tone="info" title={t('fleet.inMemory.title')}>
          {t('fleet.inMemory.advice')}
        </Notice>
      )}
      <OutdatedRoleNotice clusters={all} />
      <FleetFilters url={url} all={all} selected={selected} />
      <Loaded nested query={search}>
        {() => (
          <>
            {' '}
            {!shown.length && (
              <Notice tone="info" title={t('fleet.noMatch')}>
                <Button
                  size="small"
                  variant="outlined"
                  onClick={() => url.set(NO_FILTERS)}
                >
                  {t('fleet.clearFilters')}
                </Button>
              </Notice>
            )}
            {shown.length > 0 &&
              (url.get('view') === 'table' ? (
                <FleetTable clusters={shown} url={url} />
              ) : (
                <Pager items={shown} size={CARDS_PER_PAGE} url={url}>
                  {page => <CardGrid clusters={page} />}
                </Pager>
              ))}
          </>
        )}
      </Loaded>
    </>
  );
}

export function FleetPage(): JSX.Element {
  const t = useText();
  const fleet = useLiveQuery('getFleet');
  return (
    <Loaded query={fleet}>
      {({ clusters, inMemory }, outdated) =>
        clusters.length ? (
          <Fleet
            clusters={clusters}
            outdated={outdated}
            loadedAt={fleet.loadedAt}
            inMemory={inMemory}
          />
        ) : (
          <Notice tone="info" title={t('fleet.empty.title')}>
            {t('fleet.empty.advice')}
          </Notice>
        )
      }
    </Loaded>
  );
}
