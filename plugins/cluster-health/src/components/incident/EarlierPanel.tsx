import { Link } from '@backstage/core-components';
import type { IncidentRecord } from '@cluster-health/backstage-plugin-cluster-health-common';
import { useLinks } from '../../hooks/useLinks';
import { useText } from '../../hooks/useText';
import { Badge } from '../common/Badge';
import { DatedList } from '../common/DatedList';
import { Panel } from '../common/Panel';
import { Stack } from '../common/Stack';
import { Lasted } from './Lasted';
import { NoteList } from './NoteList';

/** The last times that the cluster had the same fault, if it had. */
export function EarlierPanel({
  earlier = [],
}: Pick<IncidentRecord, 'earlier'>): JSX.Element | null {
  const t = useText();
  const links = useLinks();
  if (!earlier.length) return null;
  return (
    <Panel title={t('earlier.title')}>
      <DatedList
        items={earlier.map(each => ({ ...each, at: each.incident.since }))}
      >
        {({ incident, notes }) => (
          <Stack gap={4}>
            <div>
              <Badge tone={incident.severity} />{' '}
              <Link to={links.incident(incident.id)} underline="always">
                {incident.title}
              </Link>{' '}
              {t('earlier.lasted', {
                duration: <Lasted incident={incident} />,
              })}
            </div>
            {notes.length > 0 && <NoteList notes={notes} />}
          </Stack>
        )}
      </DatedList>
    </Panel>
  );
}
