import { NotificationSettings } from '../config/notificationSettings';
import { Context } from '../Context';
import { inBatches } from '../database/sql';
import { StoredCluster } from '../database/StoredCluster';
import {
  IncidentRow,
  LIGHT_COLUMNS,
  StoredIncident,
  toStoredIncident,
} from '../database/StoredIncident';
import { clusterStatus } from '../reading/clusterStatus';
import { SilenceIndex, UNREADABLE_CHECK } from '../silences/SilenceIndex';
import { SilenceStore } from '../silences/SilenceStore';
import { digest } from '../util/digest';
import { MINUTE, SECOND } from '../util/time';
import { Notice } from './Notice';

/** A fault that has come back once must stay away this long before it is called resolved again. */
const SETTLE_MS = 5 * MINUTE;

interface Query {
  settings: NotificationSettings;
  /** Those in threads: they are in the answer, however long ago they ended. */
  known: readonly Notice[];
  /** Incidents that ended after this are in the answer, so none is lost that came and went unseen. */
  endedAfter: number;
  now: number;
}

interface Fleet extends Query {
  clusters: ReadonlyMap<string, StoredCluster>;
  silences: SilenceIndex;
}

/** From config and the cluster's own entity. No annotation has a say in who is notified. */
function ownersOf(
  cluster: StoredCluster | undefined,
  operators: readonly string[],
  settings: NotificationSettings,
): string[] {
  const ofOperators = settings.operatorOwners.filter(each =>
    operators.includes(each.operator),
  );
  return [
    ...new Set(
      [cluster?.info, ...ofOperators].flatMap(each => each?.owner ?? []),
    ),
  ];
}

/** Works out from the database what there is to tell now. */
export class NoticeFinder {
  /** Counted from when this replica saw it, or every cluster would be overdue after a portal's downtime. */
  private unreadableSince = new Map<string, number>();

  constructor(
    private readonly context: Pick<
      Context,
      'db' | 'clusters' | 'links' | 'settings'
    >,
  ) {}

  /** Call it when a look is left out, since what was seen before may not have lasted. */
  forget(): void {
    this.unreadableSince.clear();
  }

  async find(query: Query): Promise<Notice[]> {
    const incidents = await this.holdFlapping(
      await this.incidents(query),
      query,
    );
    const clusters = new Map(
      (await this.context.clusters.list()).map(each => [each.name, each]),
    );
    const silences = new SilenceIndex(
      await new SilenceStore(this.context.db).endingAfter(query.endedAfter),
    );
    const fleet = { ...query, clusters, silences };

    const knownIds = new Set(query.known.map(each => each.id));
    const found = [
      ...incidents.map(each =>
        this.ofIncident(each, fleet, knownIds.has(each.id)),
      ),
      ...this.ofUnreadable(fleet),
    ];
    const foundIds = new Set(found.map(each => each.id));
    const over = query.known
      .filter(each => !foundIds.has(each.id))
      .map((notice): Notice => ({
        ...notice,
        silenced: silences.covering(notice, query.now) !== undefined,
        ended: notice.ended ?? {
          at: query.now,
          how: clusters.has(notice.cluster) ? 'resolved' : 'removed',
        },
      }));
    return [...found, ...over];
  }

  private async incidents({
    known,
    endedAfter,
  }: Query): Promise<StoredIncident[]> {
    const select = () =>
      this.context.db<IncidentRow>('incidents').select(...LIGHT_COLUMNS);
    const rows = await select()
      .whereNull('resolved_at')
      .orWhere('resolved_at', '>', endedAfter);
    const ids = new Set(rows.map(row => row.id));
    const older = known.filter(
      each => each.check !== UNREADABLE_CHECK && !ids.has(each.id),
    );
    await inBatches([...new Set(older.map(each => each.id))], async batch =>
      rows.push(...(await select().whereIn('id', batch))),
    );
    return rows.map(toStoredIncident);
  }

  /** Keeps open what has been told of, has reopened before, and has only just resolved. */
  private async holdFlapping(
    incidents: StoredIncident[],
    { known, now }: Query,
  ): Promise<StoredIncident[]> {
    const toldOpen = new Set(
      known.filter(each => !each.ended).map(each => each.id),
    );
    const unsettled = incidents
      .filter(
        ({ id, resolvedAt = -Infinity, mergedInto }) =>
          toldOpen.has(id) && !mergedInto && now - resolvedAt < SETTLE_MS,
      )
      .map(each => each.id);
    const flapping = new Set<string>();
    await inBatches(unsettled, async batch => {
      const ids = await this.context
        .db('incident_changes')
        .whereIn('incident_id', batch)
        .where({ type: 'reopened' })
        .pluck('incident_id');
      for (const id of ids) flapping.add(id);
    });
    return incidents.map(each =>
      flapping.has(each.id) ? { ...each, resolvedAt: undefined } : each,
    );
  }

  private ofIncident(
    incident: StoredIncident,
    { clusters, silences, settings, now }: Fleet,
    isKnown: boolean,
  ): Notice {
    const { links } = this.context;
    const { id, check, severity, title, since, resolvedAt, mergedInto } =
      incident;
    const cluster = clusters.get(incident.cluster);
    // One that came and went under a silence is not news when the silence is over.
    const times = isKnown ? [now] : [now, resolvedAt ?? now];
    const notice: Notice = {
      id,
      cluster: incident.cluster,
      check,
      severity,
      title,
      since,
      dueAt: Math.min(
        incident.openedAt + settings.groupWaitSeconds * SECOND,
        resolvedAt ?? Infinity,
      ),
      link: `${links.portal}/incidents/${id}`,
      runbookUrl: links.runbook(incident).url,
      owners: ownersOf(cluster, incident.impact.operators, settings),
      silenced: times.some(time => silences.covering(incident, time)),
    };
    if (resolvedAt === undefined) return notice;
    const how = cluster ? 'resolved' : 'removed';
    return {
      ...notice,
      ended: { at: resolvedAt, how: mergedInto ? 'merged' : how },
    };
  }

  private ofUnreadable({
    clusters,
    silences,
    settings,
    known,
    now,
  }: Fleet): Notice[] {
    const earlier = this.unreadableSince;
    for (const { check, ended, cluster, since } of known) {
      if (check === UNREADABLE_CHECK && !ended) earlier.set(cluster, since);
    }
    this.unreadableSince = new Map();

    const clock = { now, staleAfterMs: this.context.settings.staleAfterMs };
    return [...clusters.values()].flatMap((cluster): Notice[] => {
      // Without its incidents: one that is open must not hide that the rest cannot be seen.
      const { name, status, error } = clusterStatus(cluster, [], clock);
      if (status !== 'unknown') return [];
      const since = earlier.get(name) ?? now;
      this.unreadableSince.set(name, since);
      const subject = { cluster: name, check: UNREADABLE_CHECK };
      return [
        {
          ...subject,
          id: `unreadable-${digest([name, since])}`,
          severity: 'critical',
          title: 'The cluster cannot be read, so its health is unknown',
          reason: error,
          since,
          dueAt: since + settings.unreadableAfterSeconds * SECOND,
          link: `${this.context.links.portal}/clusters/${encodeURIComponent(name.toWellFormed())}`,
          owners: ownersOf(cluster, [], settings),
          silenced: silences.covering(subject, now) !== undefined,
        },
      ];
    });
  }
}
