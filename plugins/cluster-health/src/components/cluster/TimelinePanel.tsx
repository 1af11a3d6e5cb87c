import type { Activity } from '@cluster-health/backstage-plugin-cluster-health-common';
import { useState } from 'react';
import { useLiveQuery } from '../../hooks/useLiveQuery';
import { useText } from '../../hooks/useText';
import { useTimeFormat } from '../../hooks/useTimeFormat';
import { HOUR } from '../../util/durations';
import { Field } from '../common/Field';
import { Loaded } from '../common/Loaded';
import { Panel } from '../common/Panel';
import { useTextStyles } from '../common/useTextStyles';
import { TimelineChart } from './TimelineChart';
import { timelineEntries } from './timelineEntries';
import { TimelineList } from './TimelineList';

const RANGES_IN_HOURS = [2, 24, 7 * 24, 30 * 24];

interface TimelinePanelProps {
  cluster: string;
  /** What the cluster's latest report tells of, which history may not hold yet. */
  activity: Activity[];
}

export function TimelinePanel({
  cluster,
  activity,
}: TimelinePanelProps): JSX.Element {
  const t = useText();
  const text = useTextStyles();
  const format = useTimeFormat();
  const [hours, setHours] = useState(24);
  const query = useLiveQuery('getTimeline', cluster, hours);
  return (
    <Panel
      title={t('timeline.title')}
      aside={
        <Field
          label={t('timeline.range')}
          value={hours}
          options={RANGES_IN_HOURS.map(each => [
            String(each),
            format.duration(each * HOUR),
          ])}
          onChange={value => setHours(Number(value))}
        />
      }
    >
      <Loaded nested query={query} missing={t('missing.cluster')}>
        {timeline => {
          const entries = timelineEntries(timeline, [
            ...timeline.activity,
            ...activity,
          ]);
          const unobserved = timeline.unobserved.reduce(
            (sum, { from, to }) => sum + Date.parse(to) - Date.parse(from),
            0,
          );
          return (
            <>
              <TimelineChart timeline={timeline} />
              {entries.length ? (
                <TimelineList entries={entries} />
              ) : (
                <p className={text.plain}>{t('timeline.empty')}</p>
              )}
              {unobserved > 0 && (
                <p className={text.subtle}>
                  {t('timeline.unobservedFor', {
                    duration: format.duration(unobserved),
                  })}
                </p>
              )}
            </>
          );
        }}
      </Loaded>
    </Panel>
  );
}
