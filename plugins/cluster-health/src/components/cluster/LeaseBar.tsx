import type { LeaseRow } from '@cluster-health/backstage-plugin-cluster-health-common';
import { makeStyles } from '@material-ui/core/styles';
import { useText } from '../../hooks/useText';
import { useTimeFormat } from '../../hooks/useTimeFormat';
import { SECOND } from '../../util/durations';
import { useTones } from '../common/tones';
import { useTextStyles } from '../common/useTextStyles';

const useStyles = makeStyles(theme => ({
  track: {
    width: 210,
    height: 6,
    marginBottom: 2,
    borderRadius: 3,
    overflow: 'hidden',
    background: theme.palette.divider,
  },
  fill: { height: '100%', background: 'var(--tone-mark)' },
}));

/** How much of its duration a lease had used up at `asOf`. */
export function LeaseBar({
  lease,
  asOf,
}: {
  lease: LeaseRow;
  asOf: string;
}): JSX.Element | null {
  const classes = useStyles();
  const text = useTextStyles();
  const tones = useTones();
  const t = useText();
  const format = useTimeFormat();
  const renewed = Date.parse(lease.renewedAt ?? '');
  if (
    lease.state === 'Released' ||
    !lease.durationSeconds ||
    Number.isNaN(renewed)
  )
    return null;

  const age = Math.max(0, Date.parse(asOf) - renewed);
  const duration = lease.durationSeconds * SECOND;
  const percent = Math.min(100, Math.round((100 * age) / duration));
  const label = t('objects.leaseAge', {
    age: format.duration(age),
    duration: format.duration(duration),
  });
  return (
    <div
      role="meter"
      aria-label={t('columns.leaseAge')}
      aria-valuemin={0}
      aria-valuemax={100}
      aria-valuenow={percent}
      aria-valuetext={label}
      title={format.exact(renewed)}
    >
      <div className={classes.track}>
        <div
          className={`${classes.fill} ${tones[lease.state === 'Expired' ? 'warning' : 'info']}`}
          style={{ width: `${percent}%` }}
        />
      </div>
      <div className={text.subtle}>{label}</div>
    </div>
  );
}
