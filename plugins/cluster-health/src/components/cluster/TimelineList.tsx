import { Link } from '@backstage/core-components';
import { useLinks } from '../../hooks/useLinks';
import { useText } from '../../hooks/useText';
import { Badge } from '../common/Badge';
import { DatedList } from '../common/DatedList';
import { TimelineEntry } from './timelineEntries';

export function TimelineList({
  entries,
}: {
  entries: TimelineEntry[];
}): JSX.Element {
  const t = useText();
  const links = useLinks();
  return (
    <DatedList items={entries}>
      {entry =>
        entry.type === 'activity' ? (
          entry.text
        ) : (
          <>
            {entry.type === 'resolved' ? (
              <Badge tone="healthy" label={t('changes.resolved')} />
            ) : (
              <Badge tone={entry.incident.severity} />
            )}{' '}
            <Link to={links.incident(entry.incident.id)} underline="always">
              {entry.incident.title}
            </Link>
          </>
        )
      }
    </DatedList>
  );
}
