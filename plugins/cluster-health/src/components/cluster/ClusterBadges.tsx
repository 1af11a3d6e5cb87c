import type { ClusterStatus } from '@cluster-health/backstage-plugin-cluster-health-common';
import { Badge } from '../common/Badge';
import { Row } from '../common/Row';
import { ClusterFlags, Flags } from './ClusterFlags';

/** A cluster's status, which is never shown without its caveats. */
export function ClusterBadges({
  cluster,
}: {
  cluster: ClusterStatus & Flags;
}): JSX.Element {
  return (
    <Row gap={4}>
      <Badge tone={cluster.status} />
      <ClusterFlags flags={cluster} />
    </Row>
  );
}
