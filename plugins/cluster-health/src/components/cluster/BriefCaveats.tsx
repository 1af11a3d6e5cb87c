import type { ClusterSummary } from '@cluster-health/backstage-plugin-cluster-health-common';
import { useText } from '../../hooks/useText';
import { someOf } from '../../util/someOf';
import { useTextStyles } from '../common/useTextStyles';

/** The worst fault that is being watched, and what was not checked, for a card or a row. */
export function BriefCaveats({
  cluster: { watching = [], unchecked = [] },
}: {
  cluster: ClusterSummary;
}): JSX.Element {
  const t = useText();
  const text = useTextStyles();
  return (
    <>
      {watching.length > 0 && (
        <p className={text.plain}>
          <strong>{t('caveats.watching')}:</strong> {watching[0].title}
        </p>
      )}
      {unchecked.length > 0 && (
        <p className={text.subtle}>
          {t('caveats.unchecked')}:{' '}
          {someOf(
            t,
            unchecked.map(each => each.subject),
          )}
        </p>
      )}
    </>
  );
}
