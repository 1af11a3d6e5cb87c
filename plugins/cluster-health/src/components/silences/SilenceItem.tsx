import { Link } from '@backstage/core-components';
import type { Silence } from '@cluster-health/backstage-plugin-cluster-health-common';
import { makeStyles } from '@material-ui/core/styles';
import { ReactNode } from 'react';
import { useLinks } from '../../hooks/useLinks';
import { useText } from '../../hooks/useText';
import { shortEntityName } from '../../util/names';
import { Row } from '../common/Row';
import { Tag } from '../common/Tag';
import { Time } from '../common/Time';
import { useTextStyles } from '../common/useTextStyles';

const useStyles = makeStyles(theme => ({
  item: {
    display: 'grid',
    gridTemplateColumns: 'minmax(0, 1fr)',
    gap: 4,
    paddingTop: 8,
    borderTop: `1px solid ${theme.palette.divider}`,
  },
}));

/** One silence, in lines that wrap on a phone. `children` is its action. */
export function SilenceItem({
  silence,
  children,
}: {
  silence: Silence;
  children: ReactNode;
}): JSX.Element {
  const t = useText();
  const text = useTextStyles();
  const links = useLinks();
  const { matchers, state, from, until, endedBy } = silence;
  const shown = {
    ...matchers,
    cluster: silence.clusterTitle ?? matchers.cluster,
  };
  const covers = (['cluster', 'check', 'namespace'] as const)
    .filter(name => shown[name])
    .map(name => `${t(`silences.matchers.${name}`)}: ${shown[name]}`);
  return (
    <li className={useStyles().item}>
      <Row spread>
        <Row>
          <Tag label={t(`silences.states.${state}`)} />
          <strong className={text.plain}>{covers.join(' · ')}</strong>
        </Row>
        {children}
      </Row>
      {matchers.incidentId && (
        <p className={text.plain}>
          <Link to={links.incident(matchers.incidentId)} underline="always">
            {silence.incidentTitle ?? t('silences.oneIncident')}
          </Link>
        </p>
      )}
      <p className={text.plain}>
        <q>{silence.comment}</q>
      </p>
      <p className={text.subtle}>
        {from === until
          ? t('silences.cancelled', { time: <Time clock at={until} /> })
          : t('silences.period', {
              from: <Time clock at={from} />,
              until: <Time clock at={until} />,
            })}{' '}
        {t('silences.addedBy', { user: shortEntityName(silence.by) })}{' '}
        {endedBy && t('silences.endedBy', { user: shortEntityName(endedBy) })}
      </p>
    </li>
  );
}
