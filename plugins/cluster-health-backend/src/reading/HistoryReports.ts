import {
  IncidentRecord,
  Timeline,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { StoredCluster } from '../database/StoredCluster';
import { DetailedIncident } from '../database/StoredIncident';
import { Access, Right } from '../permissions/Access';
import { isoTime } from '../util/time';
import { clusterStatus } from './clusterStatus';
import { IncidentPresenter } from './IncidentPresenter';
import { gapsIn, spansOf } from './observation';
import { Sources } from './Sources';

export interface PlacedIncident {
  incident: DetailedIncident;
  cluster: StoredCluster;
}

/** Single incidents, open or past, and what happened to a cluster over time. */
export class HistoryReports {
  constructor(private readonly sources: Sources) {}

  /** Applies no permission. */
  async find(id: string): Promise<PlacedIncident | undefined> {
    const incident = await this.sources.incidents.find(id);
    const cluster =
      incident && (await this.sources.clusters.find(incident.cluster));
    return cluster && { incident, cluster };
  }

  /** The incident, if the caller has `right` on its cluster. */
  async authorized(
    access: Access,
    right: Right,
    id: string,
  ): Promise<PlacedIncident> {
    const found = await this.find(id);
    const guarded = found && { ...found.cluster, found };
    return access.require(
      right,
      guarded,
      `There is no incident with the id '${id}'`,
    ).found;
  }

  async incident(access: Access, id: string): Promise<IncidentRecord> {
    const { incident, cluster } = await this.authorized(access, 'summary', id);
    const [presenter, changes, affected = { affected: [] }] = await Promise.all(
      [
        IncidentPresenter.for([incident], this.sources, Date.now()),
        this.sources.incidents.changes(id),
        this.sources.hooks.findAffected?.(
          incident,
          cluster,
          access.credentials,
        ),
      ],
    );
    return {
      cluster: cluster.name,
      incident: access.may('details', cluster)
        ? presenter.inDetail(incident, { logs: access.may('logs', cluster) })
        : presenter.summary(incident),
      changes,
      ...affected,
    };
  }

  async timeline(
    access: Access,
    cluster: StoredCluster,
    { from, to }: { from: number; to: number },
  ): Promise<Timeline> {
    const { name } = cluster;
    const now = Date.now();
    const [incidents, closedSpans, activity] = await Promise.all([
      this.sources.incidents.during(name, from, to),
      this.sources.clusters.spans(from, name),
      access.may('details', cluster)
        ? this.sources.clusters.activity(name, from, to)
        : [],
    ]);
    const presenter = await IncidentPresenter.for(incidents, this.sources, now);
    const { staleAfterMs } = this.sources.settings;
    const { stale } = clusterStatus(cluster, [], { now, staleAfterMs });
    const spans = spansOf(
      cluster,
      closedSpans.get(name),
      stale ? undefined : now,
    );
    return {
      from: isoTime(from),
      to: isoTime(to),
      incidents: incidents.map(each => presenter.summary(each)),
      activity,
      unobserved: gapsIn(spans, { from, to: Math.min(to, now) }).map(gap => ({
        from: isoTime(gap.from),
        to: isoTime(gap.to),
      })),
    };
  }
}
