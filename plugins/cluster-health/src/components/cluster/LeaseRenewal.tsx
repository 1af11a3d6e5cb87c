import type { LeaseRow } from '@cluster-health/backstage-plugin-cluster-health-common';
import { useNow } from '../../hooks/useNow';
import { useText } from '../../hooks/useText';
import { useTimeFormat } from '../../hooks/useTimeFormat';
import { SECOND } from '../../util/durations';
import { Time } from '../common/Time';

/** Renewals are not stored, so of a held lease only bounds are known: the stored renewal, and its duration while the data is current. */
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
  const duration = (durationSeconds ?? 0) * SECOND;
  const time = <Time at={renewedAt} />;
  if (state === 'Released') return time;
  if (state === 'Expired') {
    return (
      <>
        {t('objects.leaseAge', {
          age: format.duration(age),
          duration: format.duration(duration),
        })}
      </>
    );
  }
  return (
    <>
      {stale || !duration
        ? t('objects.renewedSince', { time })
        : t('objects.renewedWithin', {
            duration: format.duration(Math.min(age, duration)),
          })}
    </>
  );
}
