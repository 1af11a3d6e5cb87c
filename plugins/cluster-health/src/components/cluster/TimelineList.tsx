import { Link } from '@backstage/core-components';
import { useLinks } from '../../hooks/useLinks';
import { useText } from '../../hooks/useText';
import { useTimeFormat } from '../../hooks/useTimeFormat';
import { Badge } from '../common/Badge';
import { DatedList } from '../common/DatedList';
import { EndedBadge } from '../incident/EndedBadge';
import { PlatformChangeText } from './PlatformChangeText';
import { TimelineEntry } from './timelineEntries';

function Entry({ entry }: { entry: TimelineEntry }) {
  const t = useText();
  const links = useLinks();
  const format = useTimeFormat();
  switch (entry.type) {
    case 'activity':
      return <>{entry.text}</>;
    case 'change':
      return (
        <>
          <Badge tone="info" label={t('platformChanges.label')} />{' '}
          <PlatformChangeText change={entry.change} />
        </>
      );
    case 'outage':
      return (
        <>
          <Badge tone="unknown" label={t('timeline.outage')} /> {entry.text}
        </>
      );
    case 'recovery':
      return (
        <>
          {t('timeline.recovery', { duration: format.duration(entry.length) })}
        </>
      );
    default: {
      const { incidentId, severity, title, began, ended } = entry.phase;
      return (
        <>
          {entry.type === 'ended' ? (
            <EndedBadge incident={{ mergedInto: ended === 'merged' }} />
          ) : (
            <Badge tone={severity} />
          )}{' '}
          {entry.type === 'began' && began !== 'opened' && (
            <strong>{t(`changes.${began}`)} </strong>
          )}
          <Link to={links.incident(incidentId)} underline="always">
            {title}
          </Link>
        </>
      );
    }
  }
}

export function TimelineList({
  entries,
}: {
  entries: TimelineEntry[];
}): JSX.Element {
  return (
    <DatedList items={entries}>{entry => <Entry entry={entry} />}</DatedList>
  );
}
