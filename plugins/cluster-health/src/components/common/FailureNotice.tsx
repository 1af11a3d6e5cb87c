import Button from '@material-ui/core/Button';
import { Failure } from '../../api/failureOf';
import { useText } from '../../hooks/useText';
import { Notice } from './Notice';
import { useTextStyles } from './useTextStyles';

interface FailureNoticeProps {
  failure: Failure;
  /** What to do next, where the screen knows better than the general advice. */
  advice?: Partial<Record<Failure['kind'], string>>;
  onRetry?(): void;
}

export function FailureNotice({
  failure: { kind, detail },
  advice,
  onRetry,
}: FailureNoticeProps): JSX.Element {
  const t = useText();
  const text = useTextStyles();
  return (
    <Notice
      alert
      tone={
        kind === 'forbidden' || kind === 'notFound' ? 'unknown' : 'critical'
      }
      title={t(`failure.${kind}.title`)}
    >
      <div>{advice?.[kind] ?? t(`failure.${kind}.advice`)}</div>
      <div className={text.code}>{detail}</div>
      {onRetry && kind === 'unreachable' && (
        <Button size="small" variant="outlined" onClick={onRetry}>
          {t('common.retry')}
        </Button>
      )}
    </Notice>
  );
}
