import {
  RELATION_OWNED_BY,
  stringifyEntityRef,
} from '@backstage/catalog-model';
import {
  Impact,
  impactOf,
  OwnedHealth,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { setImmediate } from 'node:timers/promises';
import { CatalogReader } from '../catalog/CatalogReader';
import { clusterNameOf } from '../catalog/Placement';
import { IncidentQueries } from '../database/IncidentQueries';
import { Access } from '../permissions/Access';
import { inTime } from '../util/inTime';
import { messageOf } from '../util/messageOf';
import { SECOND } from '../util/time';
import { ClusterOverview, ClusterReports } from './ClusterReports';
import { healthOfMembers } from './healthOfMembers';
import { Sources } from './Sources';

const CATALOG_TIMEOUT_MS = 10 * SECOND;
const WORST_FIRST: Impact[] = [
  'affected',
  'possible',
  'unknown',
  'unproven',
  'unaffected',
];

type Service = OwnedHealth['services'][number];

function rankOf({ impact, incident }: Service): number {
  return (
    2 * WORST_FIRST.indexOf(impact) + Number(incident?.severity !== 'critical')
  );
}

async function ownedServices(
  { catalog, incidents }: Sources,
  access: Access,
  owners: string[],
  visible: readonly ClusterOverview[],
): Promise<Service[]> {
  const reader = new CatalogReader(catalog, access.credentials);
  const members = await inTime(CATALOG_TIMEOUT_MS, async () => {
    const owned = await reader.search([
      {
        [`relations.${RELATION_OWNED_BY}`]: owners,
        kind: ['Component', 'Resource'],
      },
    ]);
    return reader.place(owned.filter(each => !clusterNameOf(each)));
  });
  const found = new Map<string, ReturnType<IncidentQueries['find']>>();
  const find = (id: string) =>
    found.get(id) ?? found.set(id, incidents.find(id)).get(id)!;

  const services: Service[] = [];
  for (const member of members) {
    // A team may own a thousand, each of which may run on any cluster.
    await setImmediate();
    const health = await healthOfMembers([member], visible, { find }, access);
    if (!health.clusters.length && !health.unmatched) continue;
    const worst = [...health.incidents, ...(health.possible ?? [])].find(
      each => each.incident.severity !== 'info',
    );
    services.push({
      entityRef: stringifyEntityRef(member.entity),
      impact: impactOf(health),
      cluster: worst?.cluster,
      incident: worst?.incident,
    });
  }
  return services.sort(
    (a, b) => rankOf(a) - rankOf(b) || a.entityRef.localeCompare(b.entityRef),
  );
}

/** The clusters and services that the caller owns and may see. A service principal owns none. */
export async function ownedHealth(
  sources: Sources & { reports: ClusterReports },
  access: Access,
): Promise<OwnedHealth> {
  const { auth, userInfo, reports, logger } = sources;
  const visible = await reports.visible(access);
  const refs = auth.isPrincipal(access.credentials, 'user')
    ? (await userInfo.getUserInfo(access.credentials)).ownershipEntityRefs
    : [];
  const owners = refs.map(each => each.toLowerCase());
  const clusters = visible
    .map(each => each.summary)
    .filter(each => owners.includes(each.owner ?? ''))
    .map(each => ({ ...each, incidents: each.incidents.slice(0, 1) }));
  if (!owners.length) return { clusters, services: [] };
  try {
    const services = await ownedServices(sources, access, owners, visible);
    return { clusters, services };
  } catch (error) {
    // The fault may be the very reason why the catalog is down, and the clusters must still show.
    logger.debug(`Could not look up a user's services: ${messageOf(error)}`);
    return {
      clusters,
      services: [],
      servicesError:
        'The catalog did not answer, so it is not known whether your services are affected.',
    };
  }
}
