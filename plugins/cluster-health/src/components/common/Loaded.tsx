import { Progress } from '@backstage/core-components';
import Button from '@material-ui/core/Button';
import { ReactNode } from 'react';
import { Query } from '../../hooks/useBackendQuery';
import { useText } from '../../hooks/useText';
import { FailureNotice } from './FailureNotice';
import { Notice } from './Notice';
import { Stack } from './Stack';
import { Time } from './Time';
import { useTextStyles } from './useTextStyles';

interface LoadedProps<T> {
  query: Query<T>;
  /** What to do if the backend has no such thing. */
  missing?: string;
  /** Leaves it to an enclosing `Loaded` to say that the backend has stopped answering. */
  nested?: boolean;
  children(data: T, outdated: boolean): ReactNode;
}

/** Shows a query's data, or else why there is none and what to do. */
export function Loaded<T>({
  query,
  missing,
  nested,
  children,
}: LoadedProps<T>): JSX.Element {
  const t = useText();
  const text = useTextStyles();
  const { data, failure, loadedAt, outdated = false, retry } = query;
  if (data === undefined) {
    return failure ? (
      <FailureNotice
        failure={failure}
        advice={{ notFound: missing }}
        onRetry={retry}
      />
    ) : (
      <Stack gap={8}>
        <Progress aria-label={t('common.loading')} />
        <p className={text.subtle}>{t('common.loadingAdvice')}</p>
      </Stack>
    );
  }
  return (
    <Stack>
      {outdated && !nested && (
        <Notice alert tone="warning" title={t('outdated.title')}>
          <div>
            {t('outdated.since', { time: <Time at={loadedAt} /> })}{' '}
            {failure && t(`failure.${failure.kind}.advice`)}
          </div>
          <Button size="small" variant="outlined" onClick={retry}>
            {t('common.retry')}
          </Button>
        </Notice>
      )}
      {children(data, outdated)}
    </Stack>
  );
}
