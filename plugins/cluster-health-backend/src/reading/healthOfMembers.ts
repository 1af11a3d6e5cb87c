import { Entity } from '@backstage/catalog-model';
import {
  ANNOTATION_RUNBOOK_URL,
  EntityHealth,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { fillRunbookUrl, isWebUrl } from '@cluster-health/engine';
import { Placer } from '../catalog/Placement';
import { whyAffected, whyInDoubt } from '../catalog/whyAffected';
import { IncidentQueries } from '../database/IncidentQueries';
import { StoredIncident } from '../database/StoredIncident';
import { bySeverity } from '../incidents/severity';
import { Access } from '../permissions/Access';
import { ClusterOverview } from './ClusterReports';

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

/** The clusters and incidents that concern the first of `members`. Any others are its parts. */
export async function healthOfMembers(
  members: readonly { entity: Entity; placer: Placer }[],
  visible: readonly ClusterOverview[],
  stored: Pick<IncidentQueries, 'find'>,
  access: Access,
): Promise<EntityHealth> {
  const [{ entity }] = members;
  const health: EntityHealth = { clusters: [], incidents: [] };
  const possible: EntityHealth['incidents'] = [];
  for (const { cluster, incidents, summary } of visible) {
    const placed = members.flatMap(member => {
      const placement = member.placer.on(cluster);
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
    for (const [index, light] of incidents.entries()) {
      const incident =
        (light.abridged && (await stored.find(light.id))) || light;
      const reason = (explain: typeof whyAffected) =>
        placed
          .map(({ member, placement }) => {
            const { name } = member.metadata;
            const subject = member === entity ? name : `Its part ${name}`;
            return explain(subject, placement, incident);
          })
          .find(Boolean);
      const sure = reason(whyAffected);
      const why = sure ?? reason(whyInDoubt);
      if (why) {
        (sure ? health.incidents : possible).push({
          cluster: cluster.name,
          incident: presented[index],
          why,
          ...(incident.check === 'tenant-troubles' &&
            access.may('details', cluster) && {
              namespaces: [
                ...new Set(placed.flatMap(each => each.placement.namespaces)),
              ].filter(each => incident.impact.namespaces.includes(each)),
            }),
        });
      }
    }
  }
  for (const list of [health.incidents, possible])
    list.sort((a, b) => bySeverity(a.incident, b.incident));
  const clusters = visible.map(each => each.cluster);
  const unmatched = new Set(
    members.flatMap(each => each.placer.unmatched(clusters)),
  );
  return {
    ...health,
    ...(possible.length && { possible }),
    ...(unmatched.size && { unmatched: [...unmatched] }),
  };
}
