import type { Timeline } from '@cluster-health/backstage-plugin-cluster-health-common';
import { makeStyles } from '@material-ui/core/styles';
import { CSSProperties } from 'react';
import { useText } from '../../hooks/useText';
import { Row } from '../common/Row';
import { Time } from '../common/Time';
import { ToneIcon } from '../common/ToneIcon';
import { HATCHED, useTones } from '../common/tones';
import { useTextStyles } from '../common/useTextStyles';

const LANES = 8;

const useStyles = makeStyles(theme => ({
  chart: {
    display: 'grid',
    gridTemplateColumns: 'fit-content(35%) minmax(0, 1fr)',
    alignItems: 'center',
    gap: '4px 12px',
  },
  name: {
    overflow: 'hidden',
    textOverflow: 'ellipsis',
    whiteSpace: 'nowrap',
    fontSize: 13,
  },
  lane: {
    position: 'relative',
    height: 14,
    borderRadius: 2,
    background: theme.palette.action.hover,
  },
  span: {
    position: 'absolute',
    top: 0,
    bottom: 0,
    minWidth: 3,
    borderRadius: 2,
    background: 'var(--tone-mark)',
  },
  axis: {
    gridColumn: 2,
    [theme.breakpoints.down('xs')]: { gridColumn: '1 / -1' },
  },
}));

/** Incidents, activity and unobserved time on one axis. The list below it says the same in words. */
export function TimelineChart({
  timeline,
}: {
  timeline: Timeline;
}): JSX.Element {
  const classes = useStyles();
  const text = useTextStyles();
  const tones = useTones();
  const t = useText();
  const start = Date.parse(timeline.from);
  const length = Date.parse(timeline.to) - start;
  const percent = (at: string) =>
    Math.min(100, Math.max(0, (100 * (Date.parse(at) - start)) / length));
  // Placed from the right, so that what began a moment ago stays inside the lane.
  const place = (from: string, to: string): CSSProperties => ({
    right: `${100 - percent(to)}%`,
    width: `${percent(to) - percent(from)}%`,
  });

  const lanes = [
    ...timeline.incidents
      .slice(0, LANES)
      .map(({ title, severity, since, resolvedAt }) => ({
        name: title,
        tone: severity,
        icon: <ToneIcon tone={severity} />,
        spans: [{ style: place(since, resolvedAt ?? timeline.to), title }],
      })),
    {
      name: t('timeline.activity'),
      tone: 'info' as const,
      icon: null,
      spans: timeline.activity.map(each => ({
        style: place(each.at, each.at),
        title: each.text,
      })),
    },
    {
      name: t('timeline.unobserved'),
      tone: 'unknown' as const,
      icon: null,
      spans: timeline.unobserved.map(({ from, to }) => ({
        style: { ...place(from, to), background: HATCHED },
        title: t('timeline.unobserved'),
      })),
    },
  ].filter(lane => lane.spans.length);

  return (
    <div className={classes.chart} aria-hidden>
      {lanes.flatMap(({ name, tone, icon, spans }, row) => [
        <div key={`name ${row}`} className={classes.name} title={name}>
          {icon} {name}
        </div>,
        <div key={`lane ${row}`} className={`${classes.lane} ${tones[tone]}`}>
          {spans.map((span, index) => (
            <span key={index} className={classes.span} {...span} />
          ))}
        </div>,
      ])}
      {lanes.length > 0 && (
        <div className={`${classes.axis} ${text.subtle}`}>
          <Row spread>
            <Time clock at={timeline.from} />
            <Time clock at={timeline.to} />
          </Row>
        </div>
      )}
    </div>
  );
}
