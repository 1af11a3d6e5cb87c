import type { IncidentSummary } from '@cluster-health/backstage-plugin-cluster-health-common';
import Link from '@material-ui/core/Link';
import { useText } from '../../hooks/useText';
import { ToneIcon } from '../common/ToneIcon';
import { useTextStyles } from '../common/useTextStyles';

const LISTED = 8;

export function anchorOf(incident: IncidentSummary): string {
  return `incident-${incident.id}`;
}

/** The titles of the incidents below, since the first can fill the screen and hide that there are more. */
export function IncidentIndex({
  incidents,
}: {
  incidents: IncidentSummary[];
}): JSX.Element | null {
  const t = useText();
  const text = useTextStyles();
  if (incidents.length < 2) return null;
  return (
    <ul className={text.list} aria-label={t('incident.index')}>
      {incidents.slice(0, LISTED).map(incident => (
        <li key={incident.id}>
          <ToneIcon
            tone={incident.severity}
            label={t(`status.${incident.severity}`)}
          />{' '}
          <Link href={`#${anchorOf(incident)}`} underline="always">
            {incident.title}
          </Link>
        </li>
      ))}
      {incidents.length > LISTED && (
        <li>{t('incident.more', { count: incidents.length - LISTED })}</li>
      )}
    </ul>
  );
}
