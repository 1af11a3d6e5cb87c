import { LoggerService } from '@backstage/backend-plugin-api';
import { CatalogService } from '@backstage/plugin-catalog-node';
import {
  IncidentRecord,
  Timeline,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { CatalogReader } from '../catalog/CatalogReader';
import { findAffected } from '../catalog/findAffected';
import { StoredCluster } from '../database/StoredCluster';
import { DetailedIncident } from '../database/StoredIncident';
import { Access, Right } from '../permissions/Access';
import { inTime } from '../util/inTime';
import { messageOf } from '../util/messageOf';
import { isoTime, SECOND } from '../util/time';
import { clusterStatus } from './clusterStatus';
import { IncidentPresenter } from './IncidentPresenter';
import { gapsIn, spansOf } from './observation';
import { Sources } from './Sources';

const CATALOG_TIMEOUT_MS = 10 * SECOND;

interface PlacedIncident {
  incident: DetailedIncident;
  cluster: StoredCluster;
}

/** Single incidents, open or past, and what happened to a cluster over time. */
export class HistoryReports {
  constructor(
    private readonly sources: Sources,
    private readonly services: {
      catalog: CatalogService;
      logger: LoggerService;
    },
  ) {}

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
    const [presenter, changes, affected] = await Promise.all([
      IncidentPresenter.for([incident], this.sources, Date.now()),
      this.sources.incidents.changes(id),
      this.affectedBy({ incident, cluster }, access),
    ]);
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

  private async affectedBy(
    { incident, cluster }: PlacedIncident,
    { credentials }: Access,
  ): Promise<Pick<IncidentRecord, 'affected' | 'affectedError'>> {
    const { catalog, logger } = this.services;
    try {
      const reader = new CatalogReader(catalog, credentials);
      const affected = await inTime(CATALOG_TIMEOUT_MS, () =>
        findAffected(reader, incident, cluster),
      );
      return { affected };
    } catch (error) {
      // The fault may be the very reason why the catalog is down, and its page must still open.
      logger.warn(
        `Could not look up the entities that an incident affects: ${messageOf(error)}`,
      );
      return {
        affected: [],
        affectedError:
          'The catalog did not answer, so it is not known which entities this affects.',
      };
    }
  }
}
