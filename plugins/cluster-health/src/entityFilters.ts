import type { Entity } from '@backstage/catalog-model';

/**
 * Whether the entity stands for a cluster.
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

const LINKING_ANNOTATION = /^(cluster-health\.io\/|backstage\.io\/kubernetes-)/;

/** Whether the entity stands for a cluster or may be linked to one, which only the backend can tell for sure. */
export function mayRelyOnCluster(entity: Entity): boolean {
  return (
    isKubernetesCluster(entity) ||
    (isClusterHealthAvailable(entity) &&
      (Object.keys(entity.metadata.annotations ?? {}).some(key =>
        LINKING_ANNOTATION.test(key),
      ) ||
        (entity.relations ?? []).some(
          ({ type, targetRef }) =>
            (type === 'hasPart' && entity.kind.toLowerCase() === 'system') ||
            (type === 'dependsOn' && targetRef.startsWith('resource:')),
        )))
  );
}
