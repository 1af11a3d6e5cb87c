import { Link } from '@backstage/core-components';
import { configApiRef, useApi } from '@backstage/core-plugin-api';
import type { RunbookLink as Target } from '@cluster-health/backstage-plugin-cluster-health-common';
import { makeStyles } from '@material-ui/core/styles';
import { useLinks } from '../../hooks/useLinks';
import { useText } from '../../hooks/useText';
import { webUrl } from '../../util/webUrl';
import { ExternalLink } from '../common/ExternalLink';

const useStyles = makeStyles(({ palette, typography }) => ({
  plain: { whiteSpace: 'nowrap' },
  prominent: {
    whiteSpace: 'nowrap',
    '& a': {
      ...typography.button,
      display: 'inline-block',
      padding: '4px 14px',
      fontSize: 13,
      fontWeight: 700,
      borderRadius: 4,
      color: palette.primary.contrastText,
      background: palette.primary.main,
      outlineOffset: 2,
      '&:not(:hover)': { textDecoration: 'none' },
    },
  },
}));

interface RunbookLinkProps {
  runbook: Target;
  /** What fills in the commands of the portal's own runbook. */
  query?: Record<string, string>;
  /** Looks like a button, where it is the next thing to do. */
  prominent?: boolean;
}

/** Links to the team's own runbook, or to the portal's when there is none or its address is unsafe. */
export function RunbookLink({
  runbook,
  query,
  prominent,
}: RunbookLinkProps): JSX.Element {
  const classes = useStyles();
  const t = useText();
  const links = useLinks();
  const portal = webUrl(useApi(configApiRef).getOptionalString('app.baseUrl'));
  const url = webUrl(runbook.url);
  const isPortals =
    !url ||
    ([portal?.origin, window.location.origin].includes(url.origin) &&
      url.pathname.endsWith(
        `/cluster-health/runbooks/${encodeURIComponent(runbook.id)}`,
      ));
  return (
    <strong className={prominent ? classes.prominent : classes.plain}>
      {isPortals ? (
        <Link to={links.runbook(runbook.id, query)} underline="always">
          {t('incident.runbook')}
        </Link>
      ) : (
        <ExternalLink to={runbook.url}>{t('incident.runbook')}</ExternalLink>
      )}
    </strong>
  );
}
