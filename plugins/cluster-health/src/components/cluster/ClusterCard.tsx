import { Link } from '@backstage/core-components';
import type { ClusterSummary } from '@cluster-health/backstage-plugin-cluster-health-common';
import { makeStyles } from '@material-ui/core/styles';
import { useLinks } from '../../hooks/useLinks';
import { useText } from '../../hooks/useText';
import { shortEntityName } from '../../util/names';
import { Panel } from '../common/Panel';
import { Row } from '../common/Row';
import { useTones } from '../common/tones';
import { useTextStyles } from '../common/useTextStyles';
import { IncidentLine } from '../incident/IncidentLine';
import { BriefCaveats } from './BriefCaveats';
import { ClusterBadges } from './ClusterBadges';
import { ConsoleLink } from './ConsoleLink';
import { DataAge } from './DataAge';
import { DayStrip } from './DayStrip';
import { FactsLine } from './FactsLine';
import { SubjectLines } from './SubjectLines';
import { unlistedIncidents } from './unlistedIncidents';

const useStyles = makeStyles({
  context: { display: 'grid', gap: 6, marginTop: -6 },
  callout: {
    padding: '8px 10px',
    borderRadius: 6,
    overflowWrap: 'anywhere',
    background: 'var(--tone-tint)',
  },
  foot: { display: 'grid', gap: 4, marginTop: 'auto' },
});

export function ClusterCard({
  cluster,
}: {
  cluster: ClusterSummary;
}): JSX.Element {
  const classes = useStyles();
  const text = useTextStyles();
  const tones = useTones();
  const t = useText();
  const page = useLinks().cluster(cluster.name);
  const [top] = cluster.incidents;
  const more = unlistedIncidents(cluster, 1);
  const context = [
    cluster.title && cluster.title !== cluster.name && cluster.name,
    cluster.environment,
    cluster.owner && shortEntityName(cluster.owner),
  ].filter(Boolean);

  return (
    <Panel
      tone={cluster.status}
      title={<Link to={page}>{cluster.title ?? cluster.name}</Link>}
      aside={<ConsoleLink url={cluster.consoleUrl} />}
    >
      <div className={classes.context}>
        <Row spread>
          <ClusterBadges cluster={cluster} />
          <p className={text.subtle}>{context.join(' · ')}</p>
        </Row>
        <FactsLine facts={cluster.facts} />
      </div>
      {cluster.error && (
        <div className={`${classes.callout} ${tones.unknown}`}>
          {cluster.error}
        </div>
      )}
      {top && (
        <div className={`${classes.callout} ${tones[top.severity]}`}>
          <IncidentLine incident={top}>
            {more > 0 && (
              <Link to={page} underline="always">
                {t('incident.more', { count: more })}
              </Link>
            )}
          </IncidentLine>
        </div>
      )}
      <BriefCaveats cluster={cluster} />
      <SubjectLines subjects={cluster.subjects} />
      <div className={classes.foot}>
        {cluster.last24Hours && <DayStrip slots={cluster.last24Hours} />}
        <div className={text.subtle}>
          <Row spread>
            {cluster.last24Hours && <span>{t('strip.title')}</span>}
            <DataAge cluster={cluster} />
          </Row>
        </div>
      </div>
    </Panel>
  );
}
