import type { Entity } from '@backstage/catalog-model';

/**
 * Whether the entity stands for a cluster, and so gets the overview card.
 *
 * @public
 */
export function isKubernetesCluster(entity: Entity): boolean {
  return (
    entity.kind.toLowerCase() === 'resource' &&
    entity.spec?.type === 'kubernetes-cluster'
  );
}

/**
 * Whether incidents can affect the entity, which so gets the Health tab.
 *
 * @public
 */
export function isClusterHealthAvailable(entity: Entity): boolean {
  return ['component', 'resource', 'system'].includes(
    entity.kind.toLowerCase(),
  );
}
