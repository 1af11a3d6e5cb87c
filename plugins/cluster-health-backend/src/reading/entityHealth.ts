import {
  CompoundEntityRef,
  Entity,
  RELATION_HAS_PART,
  stringifyEntityRef,
} from '@backstage/catalog-model';
import { NotFoundError } from '@backstage/errors';
import { CatalogService } from '@backstage/plugin-catalog-node';
import {
  ANNOTATION_RUNBOOK_URL,
  EntityHealth,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { CatalogReader } from '../catalog/CatalogReader';
import { targetsOf } from '../catalog/Placement';
import { whyAffected } from '../catalog/whyAffected';
import { fillRunbookUrl } from '../config/fillRunbookUrl';
import { isWebUrl } from '../config/values';
import { StoredIncident } from '../database/StoredIncident';
import { bySeverity } from '../incidents/severity';
import { Access } from '../permissions/Access';
import { ClusterReports } from './ClusterReports';

function ownRunbookUrl(
  entity: Entity,
  incident: StoredIncident,
  mayReadDetails: boolean,
): string | undefined {
  const template =
    entity.metadata.annotations?.[ANNOTATION_RUNBOOK_URL]?.trim() ?? '';
  // The cause is a detail, and writing a placeholder into an annotation must not reveal it.
  const cause = mayReadDetails ? incident.cause : { kind: '', name: '' };
  const url = fillRunbookUrl(template, { ...incident, cause });
  return isWebUrl(url) ? url : undefined;
}

/** The clusters and incidents that concern an entity, and for a System its parts. */
export async function entityHealth(
  { catalog, reports }: { catalog: CatalogService; reports: ClusterReports },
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

  const health: EntityHealth = { clusters: [], incidents: [] };
  for (const { cluster, incidents, summary } of visible) {
    const placed = members.flatMap(member => {
      const placement = member.placer(cluster);
      return placement ? [{ member: member.entity, placement }] : [];
    });
    if (!placed.length) continue;
    const isSelf =
      placed[0].member === entity && placed[0].placement.link === 'self';
    const presented = incidents.map((incident, index) => {
      const shown = summary.incidents[index];
      const url = ownRunbookUrl(
        entity,
        incident,
        access.may('details', cluster),
      );
      return url ? { ...shown, runbook: { ...shown.runbook, url } } : shown;
    });
    health.clusters.push({
      cluster: { ...summary, incidents: presented },
      relation: isSelf ? 'self' : 'runs-on',
    });
    incidents.forEach((incident, index) => {
      const why = placed
        .map(({ member, placement }) => {
          const { name } = member.metadata;
          return whyAffected(
            member === entity ? name : `Its part ${name}`,
            placement,
            incident,
          );
        })
        .find(Boolean);
      if (why)
        health.incidents.push({
          cluster: cluster.name,
          incident: presented[index],
          why,
        });
    });
  }
  health.incidents.sort((a, b) => bySeverity(a.incident, b.incident));
  return health;
}
