import Button from '@material-ui/core/Button';
import { Failure } from '../../api/failureOf';
import { useText } from '../../hooks/useText';
import { Notice } from './Notice';

interface FailureNoticeProps {
  failure: Failure;
  /** What did not happen, where that is not plain. */
  title?: string;
  /** What to do next, where the screen knows better than the general advice. */
  advice?: Partial<Record<Failure['kind'], string>>;
  onRetry?(): void;
}

export function FailureNotice({
  failure: { kind, detail },
  title,
  advice,
  onRetry,
}: FailureNoticeProps): JSX.Element {
  const t = useText();
  const next = advice?.[kind] ?? t(`failure.${kind}.advice`);
  return (
    <Notice
      alert
      tone={
        kind === 'forbidden' || kind === 'notFound' ? 'unknown' : 'critical'
      }
      title={title ?? t(`failure.${kind}.title`)}
    >
      {detail && <div>{detail}</div>}
      {next && <div>{next}</div>}
      {onRetry && kind === 'unreachable' && (
        <Button size="small" variant="outlined" onClick={onRetry}>
          {t('common.retry')}
        </Button>
      )}
    </Notice>
  );
}
