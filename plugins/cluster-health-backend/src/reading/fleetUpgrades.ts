import {
  FleetUpgrades,
  Readiness,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { Access, PERMISSIONS } from '../permissions/Access';
import { matcherFor } from '../util/matcherFor';
import { ClusterReports } from './ClusterReports';
import { namesOf } from './namesOf';
import { presentUpgrade, upgradeState } from './presentOutlook';
import { Sources } from './Sources';

const WITHHELD = {
  blockers: [],
  unchecked: [
    `To see the reasons, you need the permission ${PERMISSIONS.details.name}.`,
  ],
};

export interface UpgradeQuery {
  cluster?: string;
  search?: string;
  state?: Readiness['state'];
  sort?: 'name' | 'state';
  offset?: number;
  limit?: number;
}

/** Whether each cluster can go to its next minor version. The reasons name objects, so they take the details permission. */
export async function fleetUpgrades(
  { reports, clusters, links }: Sources & { reports: ClusterReports },
  access: Access,
  {
    cluster: only,
    search,
    state,
    sort,
    offset = 0,
    limit = Infinity,
  }: UpgradeQuery,
): Promise<FleetUpgrades> {
  if (only !== undefined) await reports.authorized(access, 'summary', only);
  const [visible, upgradeOf] = await Promise.all([
    reports.visible(access),
    clusters.documents('upgrade', only),
  ]);
  const matches = matcherFor(search);
  const all = visible
    .filter(({ cluster }) => cluster.name === (only ?? cluster.name))
    .filter(({ cluster, summary: { facts } }) =>
      matches([
        ...namesOf(cluster),
        facts?.distribution,
        facts?.version,
        facts?.kubernetesVersion,
      ]),
    );
  const {
    ready = [],
    blocked = [],
    unknown = [],
  } = Object.groupBy(all, ({ summary }) =>
    upgradeState(upgradeOf.get(summary.name), summary),
  );
  const inOrder = sort === 'state' ? [...ready, ...blocked, ...unknown] : all;
  const found = state ? { ready, blocked, unknown }[state] : inOrder;
  return {
    total: found.length,
    counts: {
      ready: ready.length,
      blocked: blocked.length,
      unknown: unknown.length,
    },
    clusters: found
      .slice(offset, offset + limit)
      .map(({ cluster, summary }) => {
        const { name, status, observedAt, stale, partial, error, facts } =
          summary;
        const upgrade = presentUpgrade(upgradeOf.get(name), summary, links);
        const shown =
          access.may('details', cluster) || upgrade.state === 'ready';
        return {
          ...{ name, status, observedAt, stale, partial, error, facts },
          ...cluster.info,
          upgrade: shown ? upgrade : { ...upgrade, ...WITHHELD },
        };
      }),
  };
}
