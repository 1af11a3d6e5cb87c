import { CATALOG_FILTER_EXISTS } from '@backstage/catalog-client';
import {
  Entity,
  RELATION_DEPENDS_ON,
  RELATION_OWNED_BY,
  RELATION_PART_OF,
  stringifyEntityRef,
} from '@backstage/catalog-model';
import {
  ANNOTATION_CLUSTERS,
  ANNOTATION_NAMESPACES,
  ANNOTATION_OPERATORS,
  IncidentRecord,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { StoredCluster } from '../database/StoredCluster';
import { StoredIncident } from '../database/StoredIncident';
import { CatalogReader } from './CatalogReader';
import { STOCK, targetsOf } from './Placement';
import { whyAffected } from './whyAffected';

const AFFECTED_LIMIT = 500;
/** More would make the catalog's URL too long. */
const NAMESPACES_IN_A_FILTER = 20;

/** Asks for no more of a large catalog than could be affected. */
function findCandidates(
  reader: CatalogReader,
  { impact }: StoredIncident,
  { name, info }: StoredCluster,
): Promise<Entity[]> {
  const annotated = (
    key: string,
    value: string | symbol | string[] = CATALOG_FILTER_EXISTS,
  ) => ({
    [`metadata.annotations.${key}`]: value,
  });
  const filters = [
    annotated(ANNOTATION_CLUSTERS),
    annotated(STOCK.cluster, name),
  ];
  if (info.entityRef)
    filters.push({ [`relations.${RELATION_DEPENDS_ON}`]: info.entityRef });
  if (impact.clusterWide)
    filters.push(annotated(STOCK.id), annotated(STOCK.labelSelector));
  if (impact.clusterWide || impact.operators.length)
    filters.push(annotated(ANNOTATION_OPERATORS));
  if (impact.clusterWide || impact.namespaces.length) {
    const few =
      !impact.clusterWide && impact.namespaces.length <= NAMESPACES_IN_A_FILTER;
    filters.push(
      annotated(ANNOTATION_NAMESPACES),
      annotated(STOCK.namespace, few ? impact.namespaces : undefined),
    );
  }
  return reader.search(filters);
}

/** The entities that an incident affects, and their Systems. The cluster's own entity is not among them. */
export async function findAffected(
  reader: CatalogReader,
  incident: StoredIncident,
  cluster: StoredCluster,
): Promise<IncidentRecord['affected']> {
  const affected = new Map<string, IncidentRecord['affected'][number]>();
  const add = (entity: Entity, why: string) => {
    const entityRef = stringifyEntityRef(entity);
    affected.set(entityRef, {
      entityRef,
      owner: targetsOf(entity, RELATION_OWNED_BY)[0],
      why,
    });
  };

  const throughParts = new Map<string, string>();
  const guessed = new Set<string>();
  for (const { entity, placer } of await reader.place(
    await findCandidates(reader, incident, cluster),
  )) {
    const placement = placer.on(cluster);
    if (!placement || placement.link === 'self') continue;
    const why = whyAffected(entity.metadata.name, placement, incident);
    if (!why) continue;
    add(entity, why);
    if (placement.link === 'anywhere') guessed.add(stringifyEntityRef(entity));
    for (const ref of targetsOf(entity, RELATION_PART_OF)) {
      if (ref.startsWith('system:'))
        throughParts.set(ref, `Its part ${entity.metadata.name} is affected.`);
    }
  }
  for (const system of await reader.entities(
    [...throughParts.keys()].filter(ref => !affected.has(ref)),
  )) {
    add(system, throughParts.get(stringifyEntityRef(system)) ?? '');
  }

  return [...affected.values()]
    .sort(
      ({ entityRef: a }, { entityRef: b }) =>
        Number(guessed.has(a)) - Number(guessed.has(b)) || (a < b ? -1 : 1),
    )
    .slice(0, AFFECTED_LIMIT);
}
