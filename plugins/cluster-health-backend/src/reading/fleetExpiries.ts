import { FleetExpiries } from '@cluster-health/backstage-plugin-cluster-health-common';
import { Access, PERMISSIONS } from '../permissions/Access';
import { matcherFor } from '../util/matcherFor';
import { DAY } from '../util/time';
import { ClusterReports } from './ClusterReports';
import { namesOf } from './namesOf';
import { withRunbook } from './presentOutlook';
import { Sources } from './Sources';

export interface ExpiryQuery {
  cluster?: string;
  search?: string;
  withinDays?: number;
  offset?: number;
  limit?: number;
}

/** What ends when, on the clusters whose details the caller may read. */
export async function fleetExpiries(
  { reports, clusters, links }: Sources & { reports: ClusterReports },
  access: Access,
  { cluster: only, search, withinDays, offset = 0, limit = 100 }: ExpiryQuery,
): Promise<FleetExpiries> {
  access.requireSomewhere('details');
  if (only !== undefined) await reports.authorized(access, 'details', only);
  const [all, expiriesOf] = await Promise.all([
    reports.visible(access),
    clusters.documents('expiries', only),
  ]);
  const visible = all.filter(
    ({ cluster }) => cluster.name === (only ?? cluster.name),
  );
  const matches = matcherFor(search);
  const horizon = Date.now() + (withinDays ?? Infinity) * DAY;
  const found = visible
    .filter(({ cluster }) => access.may('details', cluster))
    .flatMap(({ cluster }) =>
      (expiriesOf.get(cluster.name) ?? [])
        .filter(
          ({ what, object }) =>
            !search ||
            matches([
              ...namesOf(cluster),
              what,
              ...Object.values(object ?? {}),
            ]),
        )
        .map(each => ({ each, cluster, at: Date.parse(each.notAfter) })),
    )
    .filter(({ at }) => at <= horizon)
    .sort((a, b) => a.at - b.at);
  return {
    expiries: found
      .slice(offset, offset + limit)
      .map(({ each, cluster: { name } }) => ({
        ...withRunbook(each, name, links),
        cluster: name,
      })),
    total: found.length,
    unreadable: visible.flatMap(({ cluster, summary }) => {
      const reason = access.may('details', cluster)
        ? summary.stale && summary.error
        : `This needs the permission ${PERMISSIONS.details.name}.`;
      return reason ? [{ cluster: cluster.name, reason }] : [];
    }),
  };
}
