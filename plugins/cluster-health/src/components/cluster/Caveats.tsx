import type { ClusterSummary } from '@cluster-health/backstage-plugin-cluster-health-common';
import { useText } from '../../hooks/useText';
import { Notice } from '../common/Notice';
import { Time } from '../common/Time';
import { useTextStyles } from '../common/useTextStyles';

interface CaveatsProps {
  cluster: Pick<ClusterSummary, 'watching' | 'unchecked'>;
  /** Shows clock times, since the cluster was captured earlier. */
  clock?: boolean;
}

/** What the status does not count: faults within their grace period, and what was not looked at. */
export function Caveats({
  cluster: { watching = [], unchecked = [] },
  clock,
}: CaveatsProps): JSX.Element {
  const t = useText();
  const text = useTextStyles();
  return (
    <>
      {watching.length > 0 && (
        <Notice tone="warning" title={t('caveats.watching')}>
          <div>{t('flags.watching.hint')}</div>
          <ul className={text.bullets} aria-label={t('caveats.watching')}>
            {watching.map(({ title, since }, index) => (
              <li key={index}>
                {title} (
                {t('caveats.since', {
                  time: <Time at={since} clock={clock} />,
                })}
                )
              </li>
            ))}
          </ul>
        </Notice>
      )}
      {unchecked.length > 0 && (
        <Notice tone="unknown" title={t('caveats.unchecked')}>
          <ul className={text.bullets} aria-label={t('caveats.unchecked')}>
            {unchecked.map(({ subject, reason }, index) => (
              <li key={index}>
                <strong>{subject}:</strong> {reason}
              </li>
            ))}
          </ul>
        </Notice>
      )}
    </>
  );
}
