import type { ClusterStatus } from '@cluster-health/backstage-plugin-cluster-health-common';
import { useText } from '../../hooks/useText';
import { Badge } from '../common/Badge';
import { Row } from '../common/Row';
import { Tag } from '../common/Tag';

/** A cluster's status, which is never shown without its caveats. */
export function ClusterBadges({
  cluster,
}: {
  cluster: ClusterStatus;
}): JSX.Element {
  const t = useText();
  return (
    <Row gap={4}>
      <Badge tone={cluster.status} />
      {(['stale', 'partial', 'example'] as const)
        .filter(flag => cluster[flag])
        .map(flag => (
          <Tag
            key={flag}
            label={t(`flags.${flag}.label`)}
            hint={t(`flags.${flag}.hint`)}
          />
        ))}
    </Row>
  );
}
