import type {
  Subject,
  SubjectHealth,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { makeStyles } from '@material-ui/core/styles';
import Typography from '@material-ui/core/Typography';
import { useText } from '../../hooks/useText';
import { ToneIcon } from '../common/ToneIcon';

/** These have counts to show. Of the others, a card with many rows gives just the state. */
const COUNTED: Subject[] = ['operators', 'certificates', 'leases', 'events'];
const FULL_ROWS = 6;
const ORDER = ['critical', 'warning', 'unknown', 'healthy'];

const isLoud = ({ status }: SubjectHealth) =>
  status === 'critical' || status === 'warning';

const useStyles = makeStyles(theme => ({
  lines: {
    display: 'grid',
    gap: '4px 32px',
    margin: 0,
    padding: 0,
    listStyle: 'none',
    '& li': {
      display: 'flex',
      gap: 6,
      position: 'relative',
      overflowWrap: 'anywhere',
    },
  },
  names: {
    gridTemplateColumns: 'repeat(auto-fill, minmax(112px, 1fr))',
    columnGap: 8,
  },
  inline: { display: 'flex', flexWrap: 'wrap', '& $subject': { minWidth: 0 } },
  subject: { flex: 'none', minWidth: 96 },
  quiet: { color: theme.palette.textSubtle },
  loud: { fontWeight: 700 },
}));

/** A row for each subject that the cluster has, trouble first. */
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
  const rows = [...subjects].sort(
    (a, b) => ORDER.indexOf(a.status) - ORDER.indexOf(b.status),
  );
  const brief =
    inline || rows.length <= FULL_ROWS
      ? []
      : rows.filter(each => !isLoud(each) && !COUNTED.includes(each.subject));
  const full = rows.filter(each => !brief.includes(each));
  const icon = ({ status }: SubjectHealth) => (
    <ToneIcon tone={status} label={t(`status.${status}`)} />
  );
  return (
    <>
      <ul
        className={
          inline ? `${classes.lines} ${classes.inline}` : classes.lines
        }
      >
        {full.map(row => (
          <li key={row.subject}>
            {icon(row)}
            <span className={classes.subject}>
              {t(`subjects.${row.subject}`)}
            </span>{' '}
            <span className={isLoud(row) ? classes.loud : classes.quiet}>
              {row.text}
            </span>
          </li>
        ))}
      </ul>
      {brief.length > 0 && (
        <ul className={`${classes.lines} ${classes.names}`}>
          {brief.map(row => (
            <li key={row.subject} title={row.text}>
              {icon(row)}
              {t(`subjects.${row.subject}`)}{' '}
              <Typography variant="srOnly">{row.text}</Typography>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
