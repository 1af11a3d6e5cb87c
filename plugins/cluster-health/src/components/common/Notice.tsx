import { makeStyles } from '@material-ui/core/styles';
import { ReactNode } from 'react';
import { ToneIcon } from './ToneIcon';
import { Tone, useTones } from './tones';

const useStyles = makeStyles(theme => ({
  notice: {
    display: 'flex',
    alignItems: 'flex-start',
    gap: 8,
    padding: theme.spacing(1.5, 2),
    borderRadius: 8,
    fontSize: 15,
    overflowWrap: 'anywhere',
    background: 'var(--tone-tint)',
    '& > svg': { marginTop: 1 },
  },
  body: { display: 'grid', justifyItems: 'start', gap: 4, minWidth: 0 },
}));

interface NoticeProps {
  tone: Tone;
  title: string;
  /** Has a screen reader say it at once. */
  alert?: boolean;
  /** What to do next. */
  children?: ReactNode;
}

export function Notice({
  tone,
  title,
  alert,
  children,
}: NoticeProps): JSX.Element {
  const classes = useStyles();
  return (
    <div
      role={alert ? 'alert' : 'status'}
      className={`${classes.notice} ${useTones()[tone]}`}
    >
      <ToneIcon tone={tone} />
      <div className={classes.body}>
        <strong>{title}</strong>
        {children}
      </div>
    </div>
  );
}
