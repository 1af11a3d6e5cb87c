import Button from '@material-ui/core/Button';
import Dialog from '@material-ui/core/Dialog';
import DialogActions from '@material-ui/core/DialogActions';
import DialogContent from '@material-ui/core/DialogContent';
import DialogTitle from '@material-ui/core/DialogTitle';
import { FormEvent, ReactNode, useId, useRef, useState } from 'react';
import { useAction } from '../../hooks/useAction';
import { useText } from '../../hooks/useText';
import { useTimeFormat } from '../../hooks/useTimeFormat';
import { DAY, HOUR, MINUTE } from '../../util/durations';
import { FailureNotice } from '../common/FailureNotice';
import { Field } from '../common/Field';
import { Stack } from '../common/Stack';
import { useTextStyles } from '../common/useTextStyles';
import { useDraft } from './useDraft';

const LENGTHS_IN_HOURS = [1, 2, 4, 8, 24, 3 * 24, 7 * 24];
const CUSTOM = 'custom';
const LONGEST_DAYS = 366;
const LONGEST_COMMENT = 2000;
/** For so long, trying again asks for the same end, which the backend takes for the same silence. */
const RETRY_MS = 10 * MINUTE;

interface MuteDialogProps {
  kind: 'acknowledge' | 'silence';
  /** What a typed comment is kept under. */
  subject: string;
  /** The words on the button, if not those of the heading. */
  submitLabel?: string;
  /** When it begins, if not now. */
  from?: Date;
  /** The fields among `children` are not filled in yet. */
  incomplete?: boolean;
  /** One of them is wrong, which it says once the user has tried to send. */
  faulty?: boolean;
  onSubmit(request: { comment: string; until: string }): Promise<void>;
  onClose(): void;
  /** What is being muted. */
  children(tried: boolean): ReactNode;
}

/** Asks why and until when. It stays open if the backend refuses, and keeps the comment until that is sent. */
export function MuteDialog({
  kind,
  subject,
  submitLabel,
  from,
  incomplete,
  faulty,
  onSubmit,
  onClose,
  children,
}: MuteDialogProps): JSX.Element {
  const t = useText();
  const text = useTextStyles();
  const format = useTimeFormat();
  const titleId = useId();
  const action = useAction();
  const [comment, setComment] = useDraft(`${kind}.${subject}`);
  const [hours, setHours] = useState('4');
  const [end, setEnd] = useState('');
  const [tried, setTried] = useState(false);
  const firstSentAt = useRef(0);

  const untilAt = (now: number) =>
    hours === CUSTOM
      ? Date.parse(end)
      : (from?.getTime() ?? now) + Number(hours) * HOUR;
  const faultOfEnd = () => {
    const now = Date.now();
    const until = untilAt(now);
    if (!(until > now)) return t('mute.faults.past');
    if (from && until <= from.getTime()) return t('mute.faults.beforeStart');
    if (until > now + LONGEST_DAYS * DAY)
      return t('mute.faults.far', { days: String(LONGEST_DAYS) });
    return undefined;
  };
  const endFault = tried && faultOfEnd();
  const aboutEnd = { error: Boolean(endFault), helperText: endFault };
  const tooLong = comment.length > LONGEST_COMMENT;

  const submit = (event: FormEvent) => {
    event.preventDefault();
    setTried(true);
    if (faulty || tooLong || faultOfEnd()) return;
    if (Date.now() - firstSentAt.current > RETRY_MS)
      firstSentAt.current = Date.now();
    const until = new Date(untilAt(firstSentAt.current)).toISOString();
    action.run(async () => {
      await onSubmit({ comment: comment.trim(), until });
      setComment('');
      onClose();
    });
  };

  return (
    <Dialog
      open
      fullWidth
      maxWidth="sm"
      aria-labelledby={titleId}
      onClose={onClose}
    >
      <form onSubmit={submit}>
        <DialogTitle id={titleId}>{t(`mute.${kind}.action`)}</DialogTitle>
        <DialogContent className={text.plain}>
          <Stack>
            <p className={text.plain}>{t(`mute.${kind}.effect`)}</p>
            {children(tried)}
            <Field
              required
              label={t('mute.comment')}
              error={tooLong}
              helperText={
                tooLong &&
                t('mute.faults.comment', { limit: String(LONGEST_COMMENT) })
              }
              value={comment}
              onChange={setComment}
            />
            <Field
              label={t('mute.length')}
              {...(hours !== CUSTOM && aboutEnd)}
              value={hours}
              onChange={setHours}
              options={[
                ...LENGTHS_IN_HOURS.map((each): [string, string] => [
                  String(each),
                  format.duration(each * HOUR),
                ]),
                [CUSTOM, t('mute.custom')],
              ]}
            />
            {hours === CUSTOM && (
              <Field
                required
                type="datetime-local"
                label={t('mute.until')}
                {...aboutEnd}
                value={end}
                onChange={setEnd}
              />
            )}
            {action.failure && (
              <FailureNotice
                failure={action.failure}
                advice={{
                  forbidden: t('mute.forbidden'),
                  notFound: t('mute.notFound'),
                }}
              />
            )}
          </Stack>
        </DialogContent>
        <DialogActions>
          <Button onClick={onClose}>{t('common.cancel')}</Button>
          <Button
            type="submit"
            variant="contained"
            color="primary"
            disabled={action.busy || incomplete || !comment.trim()}
          >
            {submitLabel ?? t(`mute.${kind}.action`)}
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
