import type {
  ClusterHealth,
  ClusterSummary,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { useText } from '../../hooks/useText';
import { EntityLink } from '../common/EntityLink';
import { Notice } from '../common/Notice';
import { Panel } from '../common/Panel';
import { Row } from '../common/Row';
import { Time } from '../common/Time';
import { useTextStyles } from '../common/useTextStyles';
import { IncidentIndex } from '../incident/IncidentIndex';
import { MutingNote } from '../incident/MutingNote';
import { Caveats } from './Caveats';
import { ClusterBadges } from './ClusterBadges';
import { ConsoleLink } from './ConsoleLink';
import { gapsIn } from './CoveragePanel';
import { DataAge } from './DataAge';
import { FactsLine } from './FactsLine';
import { SubjectLines } from './SubjectLines';

interface ClusterHeaderProps {
  cluster: ClusterHealth | ClusterSummary;
  id?: string;
  /** It is a file or a paste, captured at one time. */
  upload?: boolean;
}

export function ClusterHeader({
  cluster,
  id,
  upload,
}: ClusterHeaderProps): JSX.Element {
  const t = useText();
  const text = useTextStyles();
  const {
    name,
    title = name,
    environment,
    owner,
    entityRef,
    consoleUrl,
    error,
    incidents,
  } = cluster;
  const gaps = 'coverage' in cluster ? gapsIn(cluster.coverage).length : 0;
  return (
    <Panel
      id={id}
      level={2}
      tone={cluster.status}
      title={title}
      aside={<ClusterBadges cluster={cluster} />}
    >
      <div className={text.plain}>
        <Row gap={20}>
          {title !== name && <span>{name}</span>}
          {!upload && <DataAge cluster={cluster} />}
          {upload && cluster.observedAt && (
            <span>
              {t('cluster.asOf', {
                time: <Time clock at={cluster.observedAt} />,
              })}
            </span>
          )}
          {environment && (
            <span>{t('cluster.environment', { environment })}</span>
          )}
          {owner && (
            <span>
              {t('cluster.owner', { owner: <EntityLink entityRef={owner} /> })}
            </span>
          )}
          {entityRef && (
            <EntityLink entityRef={entityRef} label={t('cluster.inCatalog')} />
          )}
          <ConsoleLink url={consoleUrl} />
        </Row>
      </div>
      <FactsLine facts={cluster.facts} />
      {error && (
        <Notice tone="unknown" title={t('cluster.unreadable')}>
          {error}
        </Notice>
      )}
      <MutingNote kind="silenced" muting={cluster.silenced} />
      <SubjectLines inline subjects={cluster.subjects} />
      <IncidentIndex incidents={incidents} />
      <Caveats cluster={cluster} clock={upload} />
      {cluster.stale && incidents.length > 0 && (
        <p className={text.plain}>{t('cluster.lastKnown')}</p>
      )}
      {cluster.status === 'healthy' && !incidents.length && (
        <p className={text.plain}>{t('cluster.noIncidents')}</p>
      )}
      {gaps > 0 && !error && (
        <p className={text.subtle}>{t('cluster.gaps', { count: gaps })}</p>
      )}
    </Panel>
  );
}
