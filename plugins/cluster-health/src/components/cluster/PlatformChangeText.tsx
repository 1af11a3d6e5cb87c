import type { PlatformChange } from '@cluster-health/backstage-plugin-cluster-health-common';
import { useText } from '../../hooks/useText';
import { qualifiedName } from '../../util/names';
import { someOf } from '../../util/someOf';
import { Time } from '../common/Time';
import { useTextStyles } from '../common/useTextStyles';

/** What changed on which objects, and who did it. */
export function PlatformChangeText({
  change,
}: {
  change: PlatformChange;
}): JSX.Element {
  const t = useText();
  const text = useTextStyles();
  const { objects, objectCount, count, manager, until, notBefore } = change;
  return (
    <>
      <strong>
        {objects[0].kind} {someOf(t, objects.map(qualifiedName), objectCount)}:
      </strong>{' '}
      {change.text}.{' '}
      <span className={text.subtle}>
        {manager && t('platformChanges.manager', { manager })}{' '}
        {until &&
          t('platformChanges.series', {
            number: String(count),
            time: <Time clock at={until} />,
          })}{' '}
        {notBefore &&
          t('platformChanges.found', { time: <Time clock at={notBefore} /> })}
      </span>
    </>
  );
}
