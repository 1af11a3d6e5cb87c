import { Link } from '@backstage/core-components';
import type { Expiry } from '@cluster-health/backstage-plugin-cluster-health-common';
import { makeStyles } from '@material-ui/core/styles';
import { useLinks } from '../../hooks/useLinks';
import { useText } from '../../hooks/useText';
import { useTimeFormat } from '../../hooks/useTimeFormat';
import { objectName } from '../../util/names';
import { runbookQuery } from '../../util/runbookQuery';
import { Badge } from '../common/Badge';
import { Row } from '../common/Row';
import { Time } from '../common/Time';
import { useTones } from '../common/tones';
import { useTextStyles } from '../common/useTextStyles';
import { RunbookLink } from '../incident/RunbookLink';
import { percentOnAxis, TICKS } from './timeAxis';

const useStyles = makeStyles(({ palette, breakpoints }) => ({
  row: {
    display: 'grid',
    gridTemplateColumns: 'minmax(0, 3fr) minmax(0, 2fr)',
    [breakpoints.down('sm')]: { gridTemplateColumns: 'minmax(0, 1fr)' },
    alignItems: 'center',
    gap: '4px 24px',
    paddingBottom: 8,
    borderBottom: `1px solid ${palette.divider}`,
  },
  axis: {
    gridColumn: '-2',
    display: 'grid',
    gridTemplateColumns: `repeat(${TICKS.length}, minmax(0, 1fr))`,
    fontSize: 11,
    color: palette.textSubtle,
    '& > span': {
      paddingLeft: 3,
      borderLeft: `1px solid ${palette.textSubtle}`,
    },
  },
  lane: {
    height: 14,
    background: `linear-gradient(to right, ${palette.divider} 1px, ${palette.action.hover} 1px) 0 0 / ${100 / TICKS.length}%`,
  },
  bar: { height: '100%', minWidth: 4, background: 'var(--tone-mark)' },
}));

type Item = Expiry & { cluster?: string };

function ExpiryRow({ expiry, asOf }: { expiry: Item; asOf?: number }) {
  const classes = useStyles();
  const text = useTextStyles();
  const tones = useTones();
  const t = useText();
  const links = useLinks();
  const { cluster, what, object, notAfter, renewsAt, overdue } = expiry;
  const left = Date.parse(notAfter) - (asOf ?? Date.now());
  const alarm = left > 0 ? 'warning' : 'critical';
  const time = (at: string) => ({
    time: <Time at={at} clock={asOf !== undefined} />,
  });
  return (
    <li className={classes.row}>
      <div>
        <div>
          {cluster && (
            <strong>
              <Link to={links.cluster(cluster)} underline="always">
                {cluster}
              </Link>
              {' · '}
            </strong>
          )}
          {what}
        </div>
        <Row gap={12} rowGap={2}>
          {overdue && (
            <Badge
              tone={alarm}
              label={t(left > 0 ? 'expiries.overdue' : 'expiries.expired')}
            />
          )}
          <strong>
            {t(left > 0 ? 'expiries.ends' : 'expiries.ended', time(notAfter))}
          </strong>
          {renewsAt && renewsAt !== notAfter && (
            <span className={text.subtle}>
              {t('expiries.renews', time(renewsAt))}
            </span>
          )}
          {object &&
            object.kind !== 'Component' &&
            !what.includes(object.name) && (
              <span className={text.subtle}>{objectName(object)}</span>
            )}
          <RunbookLink runbook={expiry.runbook} query={runbookQuery(expiry)} />
        </Row>
      </div>
      <div className={classes.lane} aria-hidden>
        <div
          className={`${classes.bar} ${tones[overdue ? alarm : 'info']}`}
          style={{ width: `${percentOnAxis(left)}%` }}
        />
      </div>
    </li>
  );
}

/** Each expiry in words, and its time left as a bar on one axis. */
export function ExpiryList({
  expiries,
  asOf,
}: {
  expiries: Item[];
  /** For a file: when it was captured, which is where the axis starts. */
  asOf?: number;
}): JSX.Element {
  const classes = useStyles();
  const text = useTextStyles();
  const t = useText();
  const format = useTimeFormat();
  const start = t(asOf === undefined ? 'expiries.now' : 'expiries.captured');
  return (
    <>
      <div className={classes.row} aria-hidden>
        <div className={classes.axis}>
          {TICKS.map(tick => (
            <span key={tick}>{tick ? format.duration(tick) : start}</span>
          ))}
        </div>
      </div>
      <ol className={text.list} aria-label={t('pages.expiries')}>
        {expiries.map((each, index) => (
          <ExpiryRow key={index} expiry={each} asOf={asOf} />
        ))}
      </ol>
    </>
  );
}
