import {
  ANNOTATION_ORIGIN_LOCATION,
  Entity,
  RELATION_OWNED_BY,
  stringifyEntityRef,
} from '@backstage/catalog-model';
import { ANNOTATION_CLUSTERS } from '@cluster-health/backstage-plugin-cluster-health-common';
import { CatalogReader } from '../catalog/CatalogReader';
import { derivedName, LOCATION } from '../catalog/clusterEntities';
import { targetsOf } from '../catalog/Placement';
import { LiveSettings } from '../config/LiveSettings';
import { ClusterEntity } from '../database/StoredCluster';
import { Services } from '../services/Services';

function annotatedCluster({ metadata }: Entity): string | undefined {
  return metadata.annotations?.[ANNOTATION_CLUSTERS]?.trim();
}

/**
 * Looks up the catalog's `kubernetes-cluster` Resources, and says which stands for a cluster.
 * An owner is given rights and notified, and anyone can write an annotation. So it is taken
 * only from the entity that config names, that has the cluster's own name, or that the catalog
 * module has registered for it.
 */
export async function findClusterEntities(
  { catalog, auth }: Pick<Services, 'catalog' | 'auth'>,
  settings: LiveSettings,
): Promise<(cluster: string) => ClusterEntity | undefined> {
  const credentials = await auth.getOwnServiceCredentials();
  const items = await new CatalogReader(catalog, credentials).search([
    { kind: 'Resource', 'spec.type': 'kubernetes-cluster' },
  ]);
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
    const derived = `resource:default/${derivedName(cluster)}`;
    // The catalog sets this annotation itself, whatever a file says.
    const origin =
      byRef.get(derived)?.metadata.annotations?.[ANNOTATION_ORIGIN_LOCATION];
    const entityRef =
      configured ??
      (origin === LOCATION
        ? derived
        : `resource:default/${cluster.toLowerCase()}`);
    const entity = byRef.get(entityRef);
    if (
      entity &&
      (configured || (annotatedCluster(entity) ?? cluster) === cluster)
    ) {
      return { entityRef, owner: targetsOf(entity, RELATION_OWNED_BY)[0] };
    }
    return claimants.has(cluster)
      ? { entityRef: claimants.get(cluster) }
      : undefined;
  };
}
