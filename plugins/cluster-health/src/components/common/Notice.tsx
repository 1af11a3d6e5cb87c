import { makeStyles } from '@material-ui/core/styles';
import Alert from '@material-ui/lab/Alert';
import { ReactNode } from 'react';
import { ToneIcon } from './ToneIcon';
import { Tone, useTones } from './tones';

const useStyles = makeStyles({
  message: {
    display: 'grid',
    justifyItems: 'start',
    gap: 4,
    minWidth: 0,
    overflowWrap: 'anywhere',
  },
  icon: { fontSize: 18 },
});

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
  return (
    <Alert
      role={alert ? 'alert' : 'status'}
      icon={<ToneIcon tone={tone} />}
      classes={useStyles()}
      className={useTones()[tone]}
      style={{ color: 'inherit', background: 'var(--tone-tint)' }}
    >
      <strong>{title}</strong>
      {children}
    </Alert>
  );
}
