import type { ClusterSummary } from '@cluster-health/backstage-plugin-cluster-health-common';
import { useText } from '../../hooks/useText';
import { useTextStyles } from '../common/useTextStyles';

const SUBJECTS_NAMED = 3;

/** The worst fault that is being watched, and what was not checked, for a card or a row. */
export function BriefCaveats({
  cluster: { watching = [], unchecked = [] },
}: {
  cluster: ClusterSummary;
}): JSX.Element {
  const t = useText();
  const text = useTextStyles();
  const subjects = [...new Set(unchecked.map(each => each.subject))];
  const named = subjects.slice(0, SUBJECTS_NAMED).join(', ');
  const unnamed = subjects.length - SUBJECTS_NAMED;
  return (
    <>
      {watching.length > 0 && (
        <p className={text.plain}>
          <strong>{t('caveats.watching')}:</strong> {watching[0].title}
        </p>
      )}
      {subjects.length > 0 && (
        <p className={text.subtle}>
          {t('caveats.unchecked')}:{' '}
          {unnamed > 0
            ? t('caveats.andMore', { named, number: String(unnamed) })
            : named}
        </p>
      )}
    </>
  );
}
