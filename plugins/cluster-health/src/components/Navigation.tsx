import { usePermission } from '@backstage/plugin-permission-react';
import { clusterHealthDiagnosePermission } from '@cluster-health/backstage-plugin-cluster-health-common';
import { makeStyles } from '@material-ui/core/styles';
import { Link, useLocation } from 'react-router-dom';
import { useLinks } from '../hooks/useLinks';
import { useText } from '../hooks/useText';

const PAGES = [
  'clusters',
  'faults',
  'history',
  'operators',
  'upgrades',
  'expiries',
  'silences',
  'runbooks',
  'diagnose',
] as const;

const useStyles = makeStyles(theme => ({
  nav: {
    display: 'flex',
    flexWrap: 'wrap',
    marginTop: theme.spacing(-2),
    borderBottom: `1px solid ${theme.palette.divider}`,
    '& a': {
      padding: theme.spacing(1, 1.5),
      [theme.breakpoints.down('xs')]: { padding: theme.spacing(1) },
      borderBottom: '3px solid transparent',
      color: theme.palette.text.primary,
      '&:hover': { background: theme.palette.action.hover },
      '&[aria-current]': {
        borderColor: theme.palette.primary.main,
        fontWeight: 700,
      },
    },
  },
}));

export function Navigation(): JSX.Element {
  const classes = useStyles();
  const t = useText();
  const { root } = useLinks();
  const section = useLocation().pathname.slice(root.length).split('/')[1];
  const current = PAGES.find(page => page === section) ?? 'clusters';
  const { loading, error, allowed } = usePermission({
    permission: clusterHealthDiagnosePermission,
  });
  const mayDiagnose = loading || error || allowed;
  return (
    <nav className={classes.nav} aria-label={t('title')}>
      {PAGES.filter(page => page !== 'diagnose' || mayDiagnose).map(page => (
        <Link
          key={page}
          to={page === 'clusters' ? root : `${root}/${page}`}
          aria-current={page === current ? 'page' : undefined}
        >
          {t(`pages.${page}`)}
        </Link>
      ))}
    </nav>
  );
}
