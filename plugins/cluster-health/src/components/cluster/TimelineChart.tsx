import type { Timeline } from '@cluster-health/backstage-plugin-cluster-health-common';
import { makeStyles } from '@material-ui/core/styles';
import { CSSProperties } from 'react';
import { useText } from '../../hooks/useText';
import { Row } from '../common/Row';
import { Time } from '../common/Time';
import { ToneIcon } from '../common/ToneIcon';
import { HATCHED, Tone, useTones } from '../common/tones';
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

  const span = (tone: Tone, title: string, from: string, to = timeline.to) => ({
    title,
    className: `${classes.span} ${tones[tone]}`,
    style: {
      ...place(from, to),
      ...(tone === 'unknown' && { background: HATCHED }),
    },
  });

  const {
    incidents,
    phases = [],
    outages = [],
    platformChanges = [],
    activity,
    unobserved,
  } = timeline;
  const lanes = [
    ...incidents.slice(0, LANES).map(({ id }) => {
      const own = phases.filter(each => each.incidentId === id);
      return {
        name: own[0]?.title,
        icon: own[0] && <ToneIcon tone={own[0].severity} />,
        spans: own.map(each =>
          span(each.severity, each.title, each.from, each.to),
        ),
      };
    }),
    {
      name: t('timeline.changes'),
      icon: null,
      spans: platformChanges.map(({ text: title, at, until = at }) =>
        span('info', title, at, until),
      ),
    },
    {
      name: t('timeline.activity'),
      icon: null,
      spans: activity.map(({ text: title, at }) => span('info', title, at, at)),
    },
    {
      name: t('timeline.outage'),
      icon: null,
      spans: outages.map(({ error, from, to }) =>
        span('unknown', error, from, to),
      ),
    },
    {
      name: t('timeline.unobserved'),
      icon: null,
      spans: unobserved.map(({ from, to }) =>
        span('unknown', t('timeline.unobserved'), from, to),
      ),
    },
  ].filter(lane => lane.spans.length);

  return (
    <div className={classes.chart} aria-hidden>
      {lanes.flatMap(({ name, icon, spans }, row) => [
        <div key={`name ${row}`} className={classes.name} title={name}>
          {icon} {name}
        </div>,
        <div key={`lane ${row}`} className={classes.lane}>
          {spans.map((props, index) => (
            <span key={index} {...props} />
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
