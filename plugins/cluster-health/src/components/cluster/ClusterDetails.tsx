import type { EntityHealth } from '@cluster-health/backstage-plugin-cluster-health-common';
import { Fragment } from 'react';
import { useLiveQuery } from '../../hooks/useLiveQuery';
import { useText } from '../../hooks/useText';
import { lastKnown } from '../../util/lastKnown';
import { withEntityRunbooks } from '../../util/withEntityRunbooks';
import { Loaded } from '../common/Loaded';
import { Notice } from '../common/Notice';
import { IncidentActions } from '../incident/IncidentActions';
import { IncidentPanel } from '../incident/IncidentPanel';
import { OutlookPanels } from '../outlook/OutlookPanels';
import { AvailabilityPanel } from './AvailabilityPanel';
import { ClusterHeader } from './ClusterHeader';
import { CoveragePanel } from './CoveragePanel';
import { NamespaceLookUp } from './NamespaceLookUp';
import { ObjectTables } from './ObjectTables';
import { TimelinePanel } from './TimelinePanel';
import { unlistedIncidents } from './unlistedIncidents';

interface ClusterDetailsProps {
  name: string;
  /** On an entity's page, whose annotation may replace runbook links. */
  entity?: EntityHealth;
}

/** Everything about one cluster, or as much as the reader may see. */
export function ClusterDetails({
  name,
  entity,
}: ClusterDetailsProps): JSX.Element {
  const t = useText();
  const query = useLiveQuery('getCluster', name);
  return (
    <Loaded query={query} missing={t('missing.cluster')}>
      {(data, outdated) => {
        const cluster = lastKnown(data, outdated);
        const more =
          'coverage' in cluster
            ? 0
            : unlistedIncidents(cluster, cluster.incidents.length);
        return (
          <>
            <ClusterHeader cluster={cluster} />
            {withEntityRunbooks(cluster.incidents, entity).map(incident => (
              <Fragment key={incident.id}>
                <IncidentPanel
                  incident={incident}
                  actions={
                    <IncidentActions cluster={name} incident={incident} />
                  }
                />
                {'coverage' in cluster &&
                  incident.check === 'tenant-troubles' && (
                    <NamespaceLookUp cluster={name} />
                  )}
              </Fragment>
            ))}
            {more > 0 && (
              <Notice tone="info" title={t('incident.more', { count: more })}>
                {t('cluster.moreInTimeline')}
              </Notice>
            )}
            <AvailabilityPanel cluster={name} />
            <TimelinePanel
              cluster={name}
              activity={'activity' in cluster ? cluster.activity : []}
            />
            {'coverage' in cluster ? (
              <>
                <OutlookPanels cluster={cluster} />
                {cluster.observedAt && (
                  <ObjectTables cluster={name} stale={cluster.stale} />
                )}
                <CoveragePanel coverage={cluster.coverage} />
              </>
            ) : (
              <Notice tone="info" title={t('cluster.summaryOnly.title')}>
                {t('cluster.summaryOnly.advice')}
              </Notice>
            )}
          </>
        );
      }}
    </Loaded>
  );
}
