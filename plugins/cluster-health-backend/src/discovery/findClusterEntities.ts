import { AuthService } from '@backstage/backend-plugin-api';
import {
  Entity,
  RELATION_OWNED_BY,
  stringifyEntityRef,
} from '@backstage/catalog-model';
import { CatalogService } from '@backstage/plugin-catalog-node';
import { ANNOTATION_CLUSTERS } from '@cluster-health/backstage-plugin-cluster-health-common';
import { LiveSettings } from '../config/LiveSettings';
import { ClusterEntity } from '../database/StoredCluster';

function annotatedCluster({ metadata }: Entity): string | undefined {
  return metadata.annotations?.[ANNOTATION_CLUSTERS]?.trim();
}

/**
 * Looks up the catalog's `kubernetes-cluster` Resources, and says which stands for a cluster.
 * An owner is given rights and notified, and anyone can write an annotation. So it is taken
 * only from the entity that config names, or that has the cluster's own name.
 */
export async function findClusterEntities(
  { catalog, auth }: { catalog: CatalogService; auth: AuthService },
  settings: LiveSettings,
): Promise<(cluster: string) => ClusterEntity | undefined> {
  const { items } = await catalog.getEntities(
    {
      filter: { kind: 'Resource', 'spec.type': 'kubernetes-cluster' },
      fields: [
        'kind',
        'metadata.name',
        'metadata.namespace',
        'metadata.annotations',
        'relations',
      ],
    },
    { credentials: await auth.getOwnServiceCredentials() },
  );
  const byRef = new Map(
    items.map(entity => [stringifyEntityRef(entity), entity]),
  );
  const claimants = new Map(
    [...byRef]
      .sort(([a], [b]) => (a < b ? 1 : -1))
      .map(([ref, entity]) => [
        annotatedCluster(entity) ?? entity.metadata.name,
        ref,
      ]),
  );

  return cluster => {
    const configured = settings.entryOf(cluster)?.entityRef;
    const entityRef = configured ?? `resource:default/${cluster.toLowerCase()}`;
    const entity = byRef.get(entityRef);
    if (
      entity &&
      (configured || (annotatedCluster(entity) ?? cluster) === cluster)
    ) {
      const owner = entity.relations?.find(
        each => each.type === RELATION_OWNED_BY,
      )?.targetRef;
      return { entityRef, owner };
    }
    return claimants.has(cluster)
      ? { entityRef: claimants.get(cluster) }
      : undefined;
  };
}
