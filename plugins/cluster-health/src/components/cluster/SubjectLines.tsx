import type { SubjectHealth } from '@cluster-health/backstage-plugin-cluster-health-common';
import { makeStyles } from '@material-ui/core/styles';
import { useText } from '../../hooks/useText';
import { ToneIcon } from '../common/ToneIcon';

const useStyles = makeStyles(theme => ({
  lines: {
    display: 'grid',
    gap: '4px 32px',
    margin: 0,
    padding: 0,
    listStyle: 'none',
    '& li': { display: 'flex', gap: 6, overflowWrap: 'anywhere' },
  },
  inline: { display: 'flex', flexWrap: 'wrap', '& $subject': { minWidth: 0 } },
  subject: { flex: 'none', minWidth: 86 },
  quiet: { color: theme.palette.textSubtle },
  loud: { fontWeight: 700 },
}));

/** A line each for operators, certificates, leases and events, and for any further subject that is not healthy. */
export function SubjectLines({
  subjects,
  inline,
}: {
  subjects?: SubjectHealth[];
  /** Side by side, where there is room. */
  inline?: boolean;
}): JSX.Element | null {
  const classes = useStyles();
  const t = useText();
  if (!subjects?.length) return null;
  return (
    <ul
      className={inline ? `${classes.lines} ${classes.inline}` : classes.lines}
    >
      {subjects.map(({ subject, status, text }) => (
        <li key={subject}>
          <ToneIcon tone={status} label={t(`status.${status}`)} />
          <span className={classes.subject}>
            {t(`subjects.${subject}`)}
          </span>{' '}
          <span
            className={
              status === 'critical' || status === 'warning'
                ? classes.loud
                : classes.quiet
            }
          >
            {text}
          </span>
        </li>
      ))}
    </ul>
  );
}
