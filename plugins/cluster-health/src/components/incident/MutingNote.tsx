import type { Muting } from '@cluster-health/backstage-plugin-cluster-health-common';
import { useText } from '../../hooks/useText';
import { shortEntityName } from '../../util/names';
import { Time } from '../common/Time';
import { useTextStyles } from '../common/useTextStyles';

/** Who acknowledged or silenced, until when, and why. */
export function MutingNote({
  kind,
  muting,
}: {
  kind: 'acknowledged' | 'silenced';
  muting?: Muting;
}): JSX.Element | null {
  const t = useText();
  const text = useTextStyles();
  if (!muting) return null;
  return (
    <p className={text.plain}>
      {t(`muting.${kind}`, {
        user: shortEntityName(muting.by),
        time: <Time at={muting.at} />,
      })}{' '}
      {muting.until && t('muting.ends', { time: <Time at={muting.until} /> })}{' '}
      {muting.comment && <q>{muting.comment}</q>}
    </p>
  );
}
