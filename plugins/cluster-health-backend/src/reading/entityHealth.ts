import {
  CompoundEntityRef,
  RELATION_HAS_PART,
  stringifyEntityRef,
} from '@backstage/catalog-model';
import { NotFoundError } from '@backstage/errors';
import { CatalogService } from '@backstage/plugin-catalog-node';
import { EntityHealth } from '@cluster-health/backstage-plugin-cluster-health-common';
import { CatalogReader } from '../catalog/CatalogReader';
import { targetsOf } from '../catalog/Placement';
import { IncidentQueries } from '../database/IncidentQueries';
import { Access } from '../permissions/Access';
import { ClusterReports } from './ClusterReports';
import { healthOfMembers } from './healthOfMembers';

/** The clusters and incidents that concern an entity, and for a System its parts. */
export async function entityHealth(
  {
    catalog,
    reports,
    incidents: stored,
  }: {
    catalog: CatalogService;
    reports: ClusterReports;
    incidents: IncidentQueries;
  },
  access: Access,
  ref: CompoundEntityRef,
): Promise<EntityHealth> {
  const visible = await reports.visible(access);
  const reader = new CatalogReader(catalog, access.credentials);
  const entity = await reader.entity(ref);
  if (!entity)
    throw new NotFoundError(`There is no entity '${stringifyEntityRef(ref)}'`);
  const isSystem = entity.kind.toLowerCase() === 'system';
  const parts = await reader.entities(
    isSystem ? targetsOf(entity, RELATION_HAS_PART) : [],
  );
  const members = await reader.place([entity, ...parts]);
  return healthOfMembers(members, visible, stored, access);
}
