import { getCompoundEntityRef } from '@backstage/catalog-model';
import { useEntity } from '@backstage/plugin-catalog-react';
import type { EntityHealth } from '@cluster-health/backstage-plugin-cluster-health-common';
import { Query } from '../../hooks/useBackendQuery';
import { useLiveQuery } from '../../hooks/useLiveQuery';

/** How the platform affects the entity whose page this is. */
export function useEntityHealth(): Query<EntityHealth> {
  return useLiveQuery(
    'getEntityHealth',
    getCompoundEntityRef(useEntity().entity),
  );
}
