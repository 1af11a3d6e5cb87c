import {
  ClusterHealth,
  ClusterObjects,
  ClusterSummary,
  NamespaceTroubles,
  ObjectQuery,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { StoredCluster } from '../database/StoredCluster';
import { StoredIncident } from '../database/StoredIncident';
import { worstFirst } from '../incidents/severity';
import { Access, Right } from '../permissions/Access';
import { matcherFor } from '../util/matcherFor';
import { shareRuns } from '../util/shareRuns';
import { DAY, isoTime } from '../util/time';
import { clusterStatus } from './clusterStatus';
import { IncidentPresenter } from './IncidentPresenter';
import { namesOf } from './namesOf';
import { namespaceTroubles } from './namespaceTroubles';
import { last24Hours, spansOf } from './observation';
import { presentOutlook } from './presentOutlook';
import { selectObjects } from './selectObjects';
import { Sources } from './Sources';

const INCIDENTS_ON_A_CARD = 3;

/** A cluster before any permission is applied. */
export interface ClusterOverview {
  cluster: StoredCluster;
  /** All open ones, worst first. */
  incidents: StoredIncident[];
  /** With all open incidents, in the same order. */
  summary: ClusterSummary;
}

function byName(a: StoredCluster, b: StoredCluster): number {
  return a.name < b.name ? -1 : 1;
}

function isFoundBy(search: string): (each: ClusterOverview) => boolean {
  const matches = matcherFor(search);
  return ({ cluster, incidents }) =>
    matches([...namesOf(cluster), ...incidents.map(each => each.title)]);
}

/** The present state of clusters, from the database alone. */
export class ClusterReports {
  /** Every cluster, in three queries that simultaneous callers share. Do not change the result. */
  readonly overview = shareRuns(async () =>
    this.summarize((await this.sources.clusters.list()).sort(byName)),
  );

  constructor(private readonly sources: Sources) {}

  /** The cluster, if the caller has `right` on it. */
  async authorized(
    access: Access,
    right: Right,
    name: string,
  ): Promise<StoredCluster> {
    const [cluster] = await this.sources.clusters.list(name);
    return access.require(
      right,
      cluster,
      `There is no cluster named '${name}'`,
    );
  }

  /** The clusters that the caller may see. */
  async visible(access: Access): Promise<ClusterOverview[]> {
    access.requireSomewhere('summary');
    return (await this.overview()).filter(each =>
      access.may('summary', each.cluster),
    );
  }

  async summaries(access: Access, search?: string): Promise<ClusterSummary[]> {
    const visible = await this.visible(access);
    return (search ? visible.filter(isFoundBy(search)) : visible).map(
      ({ summary }) => ({
        ...summary,
        incidents: summary.incidents.slice(0, INCIDENTS_ON_A_CARD),
      }),
    );
  }

  async summary(access: Access, name: string): Promise<ClusterSummary> {
    const cluster = await this.authorized(access, 'summary', name);
    return (await this.summarize([cluster], name))[0].summary;
  }

  async reports(access: Access, search?: string): Promise<ClusterHealth[]> {
    access.requireSomewhere('details');
    const clusters = search
      ? (await this.overview())
          .filter(isFoundBy(search))
          .map(each => each.cluster)
      : await this.sources.clusters.list();
    return this.detail(
      access,
      clusters.filter(each => access.may('details', each)).sort(byName),
    );
  }

  async report(access: Access, name: string): Promise<ClusterHealth> {
    const cluster = await this.authorized(access, 'details', name);
    return (await this.detail(access, [cluster], name))[0];
  }

  async objects(
    access: Access,
    name: string,
    query: ObjectQuery,
  ): Promise<ClusterObjects> {
    const { addedAt } = await this.authorized(access, 'details', name);
    const none = { rows: [], total: 0 };
    const objects = (await this.sources.clusters.objects(
      name,
      query.table,
    )) ?? {
      asOf: isoTime(addedAt),
      operators: none,
      certificateRequests: none,
      leases: none,
      events: none,
    };
    return selectObjects(objects, query);
  }

  async namespace(
    access: Access,
    name: string,
    namespace: string,
  ): Promise<NamespaceTroubles> {
    await this.authorized(access, 'details', name);
    return namespaceTroubles(this.sources, name, namespace);
  }

  private async summarize(
    clusters: StoredCluster[],
    only?: string,
  ): Promise<ClusterOverview[]> {
    const [open, closedSpans] = await Promise.all([
      this.sources.incidents.open(only),
      this.sources.clusters.spans(Date.now() - DAY, only),
    ]);
    const { now, presenter, judged } = await this.assess(clusters, open);
    return judged.map(({ cluster, incidents, status }) => {
      const incidentCounts = { critical: 0, warning: 0, info: 0 };
      for (const { severity } of incidents) incidentCounts[severity]++;
      const spans = spansOf(
        cluster,
        closedSpans.get(cluster.name),
        status.stale ? undefined : now,
      );
      const summary = {
        ...status,
        incidents: incidents.map(each => presenter.summary(each)),
        incidentCounts,
        watching: cluster.card?.watching
          ?.slice(0, INCIDENTS_ON_A_CARD)
          .map(({ check, title, since }) => ({ check, title, since })),
        last24Hours: last24Hours(spans, cluster.firstObservedAt ?? now, now),
      };
      return { cluster, incidents, summary };
    });
  }

  private async detail(
    access: Access,
    clusters: StoredCluster[],
    only?: string,
  ): Promise<ClusterHealth[]> {
    const [open, activity, coverage, expiries, upgrades] = await Promise.all([
      this.sources.incidents.openInDetail(only),
      this.sources.clusters.documents('activity', only),
      this.sources.clusters.documents('coverage', only),
      this.sources.clusters.documents('expiries', only),
      this.sources.clusters.documents('upgrade', only),
    ]);
    const { presenter, judged } = await this.assess(clusters, open);
    return judged.map(({ cluster, incidents, status }) => {
      const logs = access.may('logs', cluster);
      return {
        ...status,
        incidents: incidents.map(each => presenter.inDetail(each, { logs })),
        watching: cluster.card?.watching,
        activity: activity.get(cluster.name) ?? [],
        coverage: coverage.get(cluster.name) ?? [],
        outlook: presentOutlook(
          {
            expiries: expiries.get(cluster.name),
            upgrade: upgrades.get(cluster.name),
          },
          status,
          this.sources.links,
        ),
      };
    });
  }

  /** Gives each cluster its incidents, worst first, and its status as of now. */
  private async assess<T extends StoredIncident>(
    clusters: StoredCluster[],
    open: T[],
  ) {
    const now = Date.now();
    const { staleAfterMs } = this.sources.settings;
    const byCluster = Map.groupBy(open.sort(worstFirst), each => each.cluster);
    const presenter = await IncidentPresenter.for(open, this.sources, now);
    const judged = clusters.map(cluster => {
      const incidents = byCluster.get(cluster.name) ?? [];
      const status = {
        ...clusterStatus(cluster, incidents, { now, staleAfterMs }),
        // No matcher but the cluster's fits this.
        ...presenter.silenceOf({ cluster: cluster.name, check: '' }, now),
      };
      return { cluster, incidents, status };
    });
    return { now, judged, presenter };
  }
}
