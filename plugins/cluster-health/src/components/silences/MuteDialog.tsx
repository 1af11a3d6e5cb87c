import Button from '@material-ui/core/Button';
import Dialog from '@material-ui/core/Dialog';
import DialogActions from '@material-ui/core/DialogActions';
import DialogContent from '@material-ui/core/DialogContent';
import DialogTitle from '@material-ui/core/DialogTitle';
import { FormEvent, ReactNode, useId, useState } from 'react';
import { useAction } from '../../hooks/useAction';
import { useText } from '../../hooks/useText';
import { useTimeFormat } from '../../hooks/useTimeFormat';
import { HOUR } from '../../util/durations';
import { FailureNotice } from '../common/FailureNotice';
import { Field } from '../common/Field';
import { Stack } from '../common/Stack';
import { useTextStyles } from '../common/useTextStyles';

const LENGTHS_IN_HOURS = [1, 2, 4, 8, 24, 3 * 24, 7 * 24];
const CUSTOM = 'custom';

interface MuteDialogProps {
  kind: 'acknowledge' | 'silence';
  /** When it begins, if not now. */
  from?: Date;
  /** The fields among `children` are not filled in yet. */
  incomplete?: boolean;
  onSubmit(request: { comment: string; until: string }): Promise<void>;
  onClose(): void;
  /** What is being muted. */
  children: ReactNode;
}

/** Asks why and until when. It stays open, with what was typed, if the backend refuses. */
export function MuteDialog({
  kind,
  from,
  incomplete,
  onSubmit,
  onClose,
  children,
}: MuteDialogProps): JSX.Element {
  const t = useText();
  const text = useTextStyles();
  const format = useTimeFormat();
  const titleId = useId();
  const action = useAction();
  const [comment, setComment] = useState('');
  const [hours, setHours] = useState('4');
  const [end, setEnd] = useState('');

  const submit = (event: FormEvent) => {
    event.preventDefault();
    action.run(async () => {
      const until =
        hours === CUSTOM
          ? new Date(end)
          : new Date((from?.getTime() ?? Date.now()) + Number(hours) * HOUR);
      await onSubmit({ comment: comment.trim(), until: until.toISOString() });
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
            {children}
            <Field
              required
              label={t('mute.comment')}
              value={comment}
              onChange={setComment}
            />
            <Field
              label={t('mute.length')}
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
            {t(`mute.${kind}.action`)}
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
