import { Link } from '@backstage/core-components';
import { useLinks } from '../../hooks/useLinks';
import { Badge } from '../common/Badge';
import { DatedList } from '../common/DatedList';
import { EndedBadge } from '../incident/EndedBadge';
import { TimelineEntry } from './timelineEntries';

export function TimelineList({
  entries,
}: {
  entries: TimelineEntry[];
}): JSX.Element {
  const links = useLinks();
  return (
    <DatedList items={entries}>
      {entry =>
        entry.type === 'activity' ? (
          entry.text
        ) : (
          <>
            {entry.type === 'resolved' ? (
              <EndedBadge incident={entry.incident} />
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
