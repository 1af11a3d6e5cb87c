import type { ClusterStatus } from '@cluster-health/backstage-plugin-cluster-health-common';
import { useText } from '../../hooks/useText';
import { Time } from '../common/Time';

export function DataAge({ cluster }: { cluster: ClusterStatus }): JSX.Element {
  const t = useText();
  return (
    <span>
      {cluster.observedAt
        ? t('cluster.observed', { time: <Time at={cluster.observedAt} /> })
        : t('cluster.neverObserved')}
    </span>
  );
}
