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
import { selectClusters, worstFirst } from './selectClusters';

const CARDS_PER_PAGE = 24;

function Fleet({
  clusters,
  outdated,
}: {
  clusters: ClusterSummary[];
  outdated: boolean;
}) {
  const t = useText();
  const url = useUrlState();
  const all = useMemo(
    () => worstFirst(clusters.map(each => lastKnown(each, outdated))),
    [clusters, outdated],
  );
  const selected = selectClusters(all, {
    search: url.get('q'),
    owner: url.get('owner'),
    environment: url.get('environment'),
  });
  const status = url.get('status');
  const shown = status
    ? selected.filter(each => each.status === status)
    : selected;

  return (
    <>
      <Typography variant="srOnly" component="h2">
        {t('pages.clusters')}
      </Typography>
      <FleetFilters url={url} all={all} selected={selected} />
      {!shown.length && (
        <Notice tone="info" title={t('fleet.noMatch')}>
          <Button
            size="small"
            variant="outlined"
            onClick={() =>
              url.set({ q: '', status: '', owner: '', environment: '' })
            }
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
  );
}

export function FleetPage(): JSX.Element {
  const t = useText();
  return (
    <Loaded query={useLiveQuery('getFleet')}>
      {({ clusters }, outdated) =>
        clusters.length ? (
          <Fleet clusters={clusters} outdated={outdated} />
        ) : (
          <Notice tone="info" title={t('fleet.empty.title')}>
            {t('fleet.empty.advice')}
          </Notice>
        )
      }
    </Loaded>
  );
}
