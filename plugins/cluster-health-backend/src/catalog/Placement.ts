import {
  Entity,
  RELATION_DEPENDS_ON,
  stringifyEntityRef,
} from '@backstage/catalog-model';
import {
  ANNOTATION_CLUSTERS,
  ANNOTATION_NAMESPACES,
  ANNOTATION_OPERATORS,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { StoredCluster } from '../database/StoredCluster';

/** The annotations of Backstage's Kubernetes plugin. */
export const STOCK = {
  cluster: 'backstage.io/kubernetes-cluster',
  namespace: 'backstage.io/kubernetes-namespace',
  id: 'backstage.io/kubernetes-id',
  labelSelector: 'backstage.io/kubernetes-label-selector',
};

/** How an entity is linked to one cluster. */
export interface Placement {
  /** `anywhere`: it runs on Kubernetes, and does not say on which cluster. */
  link: 'self' | 'named' | 'anywhere';
  namespaces: string[];
  operators: string[];
}

type Cluster = Pick<StoredCluster, 'name' | 'info'>;

/** Where an entity says that it runs. */
export interface Placer {
  on(cluster: Cluster): Placement | undefined;
  /** The clusters that it names and that are none of these. */
  unmatched(clusters: readonly Cluster[]): string[];
}

export function targetsOf(entity: Entity, relation: string): string[] {
  return (entity.relations ?? [])
    .filter(each => each.type === relation)
    .map(each => each.targetRef);
}

function annotation({ metadata }: Entity, key: string): string[] {
  const value = metadata.annotations?.[key]?.trim();
  return value ? [value] : [];
}

function listed(entity: Entity, key: string): string[] {
  return annotation(entity, key)
    .flatMap(value => value.split(','))
    .map(each => each.trim())
    .filter(Boolean);
}

/** The name of the cluster that an entity stands for, if it is a cluster's. */
export function clusterNameOf(entity: Entity): string | undefined {
  if (
    entity.kind.toLowerCase() !== 'resource' ||
    entity.spec?.type !== 'kubernetes-cluster'
  )
    return undefined;
  return annotation(entity, ANNOTATION_CLUSTERS)[0] ?? entity.metadata.name;
}

/** Reads where an entity runs. `clusterNames` has the clusters among its dependencies, by entity reference. */
export function placerOf(
  entity: Entity,
  clusterNames: ReadonlyMap<string, string>,
): Placer {
  const ref = stringifyEntityRef(entity);
  const ownName = clusterNameOf(entity);
  const dependencies = targetsOf(entity, RELATION_DEPENDS_ON);
  const named: { name: string; ref?: string }[] = [
    ...[
      ...listed(entity, ANNOTATION_CLUSTERS),
      ...annotation(entity, STOCK.cluster),
    ].map(name => ({ name })),
    ...dependencies.flatMap(each => {
      const name = clusterNames.get(each);
      return name ? { name, ref: each } : [];
    }),
  ];
  const namespaces = [
    ...listed(entity, ANNOTATION_NAMESPACES),
    ...annotation(entity, STOCK.namespace),
  ];
  const operators = listed(entity, ANNOTATION_OPERATORS);
  const onKubernetes =
    [
      ...namespaces,
      ...operators,
      ...annotation(entity, STOCK.id),
      ...annotation(entity, STOCK.labelSelector),
    ].length > 0;
  // The Kubernetes plugin, too, looks for such an entity on every cluster.
  const anywhere = onKubernetes && !named.length && ownName === undefined;

  const placed = (link: Placement['link']) => ({ link, namespaces, operators });

  return {
    on({ name, info: { entityRef = '' } }) {
      if (name === ownName || entityRef === ref) return placed('self');
      if (
        named.some(each => each.name === name) ||
        dependencies.includes(entityRef)
      )
        return placed('named');
      return anywhere ? placed('anywhere') : undefined;
    },
    unmatched: clusters =>
      (ownName === undefined ? named : [{ name: ownName, ref }])
        .filter(
          wanted =>
            !clusters.some(
              ({ name, info }) =>
                name === wanted.name ||
                (wanted.ref && wanted.ref === info.entityRef),
            ),
        )
        .map(each => each.name),
  };
}
