import { Link } from '@backstage/core-components';
import type { IncidentSummary } from '@cluster-health/backstage-plugin-cluster-health-common';
import { makeStyles } from '@material-ui/core/styles';
import { ReactNode } from 'react';
import { useLinks } from '../../hooks/useLinks';
import { useText } from '../../hooks/useText';
import { Row } from '../common/Row';
import { Time } from '../common/Time';
import { ToneIcon } from '../common/ToneIcon';
import { MutingTags } from './MutingTags';
import { RunbookLink } from './RunbookLink';

const useStyles = makeStyles({
  line: {
    display: 'grid',
    gridTemplateColumns: 'auto minmax(0, 1fr)',
    gap: '6px',
  },
  title: { fontWeight: 600, overflowWrap: 'anywhere' },
  facts: { gridColumn: 2, fontSize: 13 },
});

/** An incident in brief, for a card. */
export function IncidentLine({
  incident,
  children,
}: {
  incident: IncidentSummary;
  children?: ReactNode;
}): JSX.Element {
  const classes = useStyles();
  const t = useText();
  const links = useLinks();
  return (
    <div className={classes.line}>
      <ToneIcon
        tone={incident.severity}
        label={t(`status.${incident.severity}`)}
      />
      <Link
        to={links.incident(incident.id)}
        color="inherit"
        className={classes.title}
      >
        {incident.title}
      </Link>
      <div className={classes.facts}>
        <Row gap={12} rowGap={4}>
          <RunbookLink
            runbook={incident.runbook}
            query={{ incident: incident.id }}
          />
          <span>
            {t('incident.since', { time: <Time at={incident.since} /> })}
          </span>
          {children}
          <MutingTags incident={incident} />
        </Row>
      </div>
    </div>
  );
}
