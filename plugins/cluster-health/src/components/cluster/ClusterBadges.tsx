import type { ClusterStatus } from '@cluster-health/backstage-plugin-cluster-health-common';
import { useText } from '../../hooks/useText';
import { useTimeFormat } from '../../hooks/useTimeFormat';
import { Badge } from '../common/Badge';
import { Row } from '../common/Row';
import { Tag } from '../common/Tag';
import { ClusterFlags, Flags } from './ClusterFlags';

/** A cluster's status, which is never shown without its caveats. */
export function ClusterBadges({
  cluster,
}: {
  cluster: ClusterStatus & Flags;
}): JSX.Element {
  const t = useText();
  const format = useTimeFormat();
  const until = cluster.silenced?.until;
  return (
    <Row gap={4}>
      <Badge tone={cluster.status} />
      <ClusterFlags flags={cluster} />
      {until && (
        <Tag
          label={t('incident.silenced')}
          hint={t('muting.cluster', { time: format.exact(Date.parse(until)) })}
        />
      )}
    </Row>
  );
}
