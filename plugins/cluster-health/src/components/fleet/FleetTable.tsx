import { Link } from '@backstage/core-components';
import type { ClusterSummary } from '@cluster-health/backstage-plugin-cluster-health-common';
import { useLinks } from '../../hooks/useLinks';
import { useText } from '../../hooks/useText';
import { UrlState } from '../../hooks/useUrlState';
import { shortEntityName } from '../../util/names';
import { BriefCaveats } from '../cluster/BriefCaveats';
import { ClusterBadges } from '../cluster/ClusterBadges';
import { DayStrip } from '../cluster/DayStrip';
import { unlistedIncidents } from '../cluster/unlistedIncidents';
import { DataTable } from '../common/DataTable';
import { Panel } from '../common/Panel';
import { Time } from '../common/Time';
import { MutingTags } from '../incident/MutingTags';
import { RunbookLink } from '../incident/RunbookLink';

function Trouble({ cluster }: { cluster: ClusterSummary }) {
  const t = useText();
  const links = useLinks();
  const [top] = cluster.incidents;
  const more = unlistedIncidents(cluster, 1);
  return (
    <>
      {cluster.error && <div>{cluster.error}</div>}
      {top && (
        <>
          <Link to={links.incident(top.id)} color="inherit">
            {top.title}
          </Link>{' '}
          {more > 0 && `(${t('incident.more', { count: more })}) `}
          <RunbookLink
            runbook={top.runbook}
            query={{ incident: top.id }}
          />{' '}
          <MutingTags incident={top} />
        </>
      )}
      <BriefCaveats cluster={cluster} />
    </>
  );
}

export function FleetTable({
  clusters,
  url,
}: {
  clusters: ClusterSummary[];
  url: UrlState;
}): JSX.Element {
  const t = useText();
  const links = useLinks();
  return (
    <Panel title={t('fleet.count', { count: clusters.length })}>
      <DataTable
        label={t('pages.clusters')}
        rows={clusters}
        rowKey={row => row.name}
        pageSize={50}
        url={url}
        columns={[
          {
            title: t('columns.cluster'),
            width: 130,
            cell: row => (
              <Link to={links.cluster(row.name)}>{row.title ?? row.name}</Link>
            ),
          },
          {
            title: t('columns.status'),
            width: 150,
            cell: row => <ClusterBadges cluster={row} />,
          },
          {
            title: t('columns.topIncident'),
            width: 270,
            cell: row => <Trouble cluster={row} />,
          },
          {
            title: t('columns.version'),
            width: 110,
            cell: ({ facts }) => (
              <>
                <div>{facts?.distribution}</div>{' '}
                <span title={facts?.version}>
                  {facts?.version?.replace(/[+-].*/, '')}
                </span>
              </>
            ),
          },
          {
            title: t('columns.nodes'),
            width: 70,
            cell: ({ facts: { nodes } = {} }) =>
              nodes &&
              t('facts.share', {
                ready: String(nodes.ready),
                total: String(nodes.total),
              }),
          },
          {
            title: t('columns.environment'),
            width: 110,
            cell: row => row.environment,
          },
          {
            title: t('columns.owner'),
            width: 100,
            cell: row => row.owner && shortEntityName(row.owner),
          },
          {
            title: t('columns.observed'),
            width: 130,
            cell: row => (
              <>
                {row.last24Hours && <DayStrip slots={row.last24Hours} />}
                {row.observedAt ? (
                  <Time at={row.observedAt} />
                ) : (
                  t('cluster.neverObserved')
                )}
              </>
            ),
          },
        ]}
      />
    </Panel>
  );
}
