import { NotFoundError } from '@backstage/errors';
import {
  Availability,
  IncidentHistory,
  IncidentRecord,
  Note,
  Timeline,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { CatalogReader } from '../catalog/CatalogReader';
import { findAffected } from '../catalog/findAffected';
import { OutageStore } from '../database/OutageStore';
import { storeChange } from '../database/storeChange';
import { Span, StoredCluster } from '../database/StoredCluster';
import { DetailedIncident } from '../database/StoredIncident';
import { Access, Right } from '../permissions/Access';
import { inTime } from '../util/inTime';
import { matcherFor, wordsOf } from '../util/matcherFor';
import { messageOf } from '../util/messageOf';
import { DAY, isoTime, SECOND } from '../util/time';
import { clusterStatus } from './clusterStatus';
import { IncidentPresenter } from './IncidentPresenter';
import { namesOf } from './namesOf';
import { gapsIn, sharesOf, spansOf } from './observation';
import { phasesOf } from './phasesOf';
import { changesBefore, changesDuring } from './platformChanges';
import { Sources } from './Sources';

const CATALOG_TIMEOUT_MS = 10 * SECOND;
const PAGE_SIZE = 100;
const PHASE_LIMIT = 2000;
const AVAILABILITY_DAYS = 30;

interface HistoryQuery {
  search?: string;
  cluster?: string;
  from: number;
  to: number;
  offset?: number;
  limit?: number;
}

interface PlacedIncident {
  incident: DetailedIncident;
  cluster: StoredCluster;
}

/** Incidents, open or past, and what happened to a cluster over time. */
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
    const earlier = await this.sources.incidents.earlier(incident);
    const all = [incident, ...earlier];
    const [presenter, notes, changes, affected] = await Promise.all([
      IncidentPresenter.for(all, this.sources, Date.now()),
      this.sources.incidents.notes(all.map(each => each.id)),
      this.sources.incidents.changes(id),
      this.affectedBy({ incident, cluster }, access),
    ]);
    return {
      cluster: cluster.name,
      incident: access.may('details', cluster)
        ? presenter.inDetail(incident, { logs: access.may('logs', cluster) })
        : presenter.summary(incident),
      changes,
      platformChanges: access.may('details', cluster)
        ? await changesBefore(this.sources.db, incident)
        : [],
      ...affected,
      notes: notes.get(id),
      earlier: earlier.map(each => ({
        incident: presenter.summary(each),
        notes: notes.get(each.id) ?? [],
      })),
    };
  }

  async addNote(access: Access, id: string, comment: string): Promise<Note> {
    const { incident } = await this.authorized(access, 'silence', id);
    const now = Date.now();
    const action = { by: access.actor, comment };
    await storeChange(
      this.sources.db,
      incident,
      { type: 'noted', action },
      now,
    );
    return { ...action, at: isoTime(now) };
  }

  /** Removed clusters are searched too, as long as their history is kept. */
  async search(access: Access, query: HistoryQuery): Promise<IncidentHistory> {
    const { search, cluster, from, to, offset = 0, limit = PAGE_SIZE } = query;
    access.requireSomewhere('summary');
    const visible = (await this.sources.clusters.listAll()).filter(
      each =>
        (!cluster || each.name === cluster) && access.may('summary', each),
    );
    if (cluster && !visible.length)
      throw new NotFoundError(`There is no cluster named '${cluster}'`);
    const words = [...new Set(wordsOf(search))].map(word => {
      const matches = matcherFor(word);
      const named = visible.filter(each => matches(namesOf(each)));
      return { word, clusters: named.map(each => each.name) };
    });
    const { incidents, total } = await this.sources.incidents.search({
      clusters: visible.map(each => each.name),
      words,
      from,
      to,
      offset,
      limit,
    });
    const presenter = await IncidentPresenter.for(
      incidents,
      this.sources,
      Date.now(),
    );
    return {
      incidents: incidents.map(each => ({
        ...presenter.summary(each),
        cluster: each.cluster,
      })),
      total,
    };
  }

  /** Time before the cluster was added, or whose history is deleted, does not count. */
  async availability(cluster: StoredCluster): Promise<Availability> {
    const now = Date.now();
    const { retentionDays } = this.sources.settings.current.history;
    const days = Math.min(AVAILABILITY_DAYS, retentionDays);
    const from = Math.min(Math.max(now - days * DAY, cluster.addedAt), now - 1);
    return {
      from: isoTime(from),
      to: isoTime(now),
      shares: sharesOf(await this.spans(cluster, from, now), { from, to: now }),
    };
  }

  async timeline(
    access: Access,
    cluster: StoredCluster,
    { from, to }: { from: number; to: number },
  ): Promise<Timeline> {
    const { name } = cluster;
    const now = Date.now();
    const [incidents, spans, outages, activity] = await Promise.all([
      this.sources.incidents.during(name, from, to),
      this.spans(cluster, from, now),
      new OutageStore(this.sources.db).during(name, from, to),
      access.may('details', cluster)
        ? this.sources.clusters.activity(name, from, to)
        : [],
    ]);
    const presenter = await IncidentPresenter.for(incidents, this.sources, now);
    const changes = await this.sources.incidents.transitions(
      incidents.map(each => each.id),
    );
    const phases = incidents
      .flatMap(each => phasesOf(each, changes.get(each.id) ?? []).reverse())
      .filter(
        each =>
          Date.parse(each.from) <= to &&
          (!each.to || Date.parse(each.to) >= from),
      )
      .sort((a, b) => Date.parse(b.from) - Date.parse(a.from))
      .slice(0, PHASE_LIMIT);
    return {
      from: isoTime(from),
      to: isoTime(to),
      incidents: incidents.map(each => presenter.summary(each)),
      activity,
      unobserved: gapsIn(spans, { from, to: Math.min(to, now) }).map(gap => ({
        from: isoTime(gap.from),
        to: isoTime(gap.to),
      })),
      phases,
      outages,
      platformChanges: access.may('details', cluster)
        ? await changesDuring(this.sources.db, name, from, to)
        : [],
    };
  }

  private async spans(
    cluster: StoredCluster,
    from: number,
    now: number,
  ): Promise<Span[]> {
    const closed = await this.sources.clusters.spans(from, cluster.name);
    const { staleAfterMs } = this.sources.settings;
    const { stale } = clusterStatus(cluster, [], { now, staleAfterMs });
    return spansOf(cluster, closed.get(cluster.name), stale ? undefined : now);
  }

  private async affectedBy(
    { incident, cluster }: PlacedIncident,
    { credentials }: Access,
  ): Promise<Pick<IncidentRecord, 'affected' | 'affectedError'>> {
    const { catalog, logger } = this.sources;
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
