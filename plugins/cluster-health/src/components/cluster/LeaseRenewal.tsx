import type { LeaseRow } from '@cluster-health/backstage-plugin-cluster-health-common';
import { useNow } from '../../hooks/useNow';
import { useText } from '../../hooks/useText';
import { useTimeFormat } from '../../hooks/useTimeFormat';
import { SECOND } from '../../util/durations';
import { Time } from '../common/Time';

/** Renewals are not stored, so of a held lease only a bound is known: it would be Expired otherwise. */
export function LeaseRenewal({
  lease: { state, renewedAt, durationSeconds },
  stale,
}: {
  lease: LeaseRow;
  stale: boolean;
}): JSX.Element | null {
  const t = useText();
  const format = useTimeFormat();
  const age = Math.max(SECOND, useNow() - Date.parse(renewedAt ?? ''));
  if (Number.isNaN(age)) return null;
  if (state === 'Released' || !durationSeconds) return <Time at={renewedAt} />;
  const duration = durationSeconds * SECOND;
  return (
    <>
      {state === 'Held' && !stale
        ? t('objects.renewedWithin', {
            duration: format.duration(Math.min(age, duration)),
          })
        : t('objects.leaseAge', {
            age: format.duration(age),
            duration: format.duration(duration),
          })}
    </>
  );
}
