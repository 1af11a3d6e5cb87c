import { NotificationSettings } from '../config/notificationSettings';
import { Context } from '../context/Context';
import { StoredCluster } from '../database/StoredCluster';
import { StoredIncident } from '../database/StoredIncident';
import { clusterStatus } from '../reading/clusterStatus';
import { UNREADABLE_CHECK } from '../silences/SilenceIndex';
import { digest } from '../util/digest';
import { MINUTE, SECOND } from '../util/time';
import { Notice, READ_AGAIN_MS } from './Notice';
import { Facts, readFacts } from './readFacts';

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

interface Fleet extends Query, Facts {
  /** The clusters whose health is unknown, with the reason. */
  unknown: ReadonlyMap<string, string | undefined>;
  resumedAt: number;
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

/** The open incident that a merged one has become part of. */
function heirOf(
  { mergedInto }: StoredIncident,
  facts: Facts,
): StoredIncident | undefined {
  const heir = facts.incidents.get(mergedInto ?? '');
  return heir?.resolvedAt === undefined ? heir : heirOf(heir, facts);
}

/**
 * Whether an incident's stored state is too uncertain to speak of: until its cluster is read again
 * after the notifier was away, after a silence, or after a flapping fault has had time to come back.
 */
function isHeld(
  { id, cluster: name, openedAt, resolvedAt, mergedInto }: StoredIncident,
  silenceEndedAt: number,
  { clusters, flapping, resumedAt, now }: Fleet,
): boolean {
  const cluster = clusters.get(name);
  if (!cluster) return false;
  const changedAt = resolvedAt ?? openedAt;
  const settledAt = flapping.has(id) && !mergedInto ? changedAt + SETTLE_MS : 0;
  const doubtedAt = Math.max(resumedAt, silenceEndedAt, settledAt);
  const seenAt = Math.max(cluster.observedAt ?? 0, changedAt);
  return seenAt < doubtedAt && now - doubtedAt < READ_AGAIN_MS;
}

/** Works out from the database what there is to tell now. */
export class NoticeFinder {
  /** Since when this replica has looked without a break. */
  private resumedAt?: number;
  /** Counted from when this replica saw it, or every cluster would be overdue after a portal's downtime. */
  private unreadableSince = new Map<string, number>();

  constructor(
    private readonly context: Pick<Context, 'db' | 'links' | 'settings'>,
  ) {}

  /** Call it when a look is left out, since what was seen before may not have lasted. */
  forget(): void {
    this.resumedAt = undefined;
    this.unreadableSince.clear();
  }

  async find(query: Query): Promise<Notice[]> {
    const { known, endedAfter, now } = query;
    const ids = new Set(
      known
        .filter(each => each.check !== UNREADABLE_CHECK)
        .map(each => each.id),
    );
    const facts = await readFacts(this.context.db, {
      ids: [...ids],
      endedAfter,
      silencesAfter: now - READ_AGAIN_MS,
    });
    const fleet: Fleet = {
      ...query,
      ...facts,
      unknown: this.unknownAmong(facts, now),
      resumedAt: (this.resumedAt ??= now),
    };
    const found = [
      ...[...facts.incidents.values()].map(each =>
        this.ofIncident(each, fleet, ids.has(each.id)),
      ),
      ...this.ofUnreadable(fleet),
    ];
    const foundIds = new Set(found.map(each => each.id));
    const over = known
      .filter(each => !foundIds.has(each.id))
      .map((notice): Notice => ({
        ...notice,
        silenced: facts.silences.covering(notice, now) !== undefined,
        // It is no time to say that a cluster has recovered when it is unknown again.
        held: fleet.unknown.has(notice.cluster),
        ended: notice.ended ?? {
          at: now,
          how: facts.clusters.has(notice.cluster) ? 'resolved' : 'removed',
        },
      }));
    return [...found, ...over];
  }

  private unknownAmong({ clusters }: Facts, now: number): Fleet['unknown'] {
    const clock = { now, staleAfterMs: this.context.settings.staleAfterMs };
    return new Map(
      [...clusters.values()]
        // Without its incidents: one that is open must not hide that the rest cannot be seen.
        .map(cluster => clusterStatus(cluster, [], clock))
        .filter(each => each.status === 'unknown')
        .map(each => [each.name, each.error]),
    );
  }

  private ofIncident(
    incident: StoredIncident,
    fleet: Fleet,
    isKnown: boolean,
  ): Notice {
    const { links } = this.context;
    const { clusters, silences, settings, now } = fleet;
    const { id, check, severity, title, since, openedAt, resolvedAt } =
      incident;
    const cluster = clusters.get(incident.cluster);
    const heir = heirOf(incident, fleet);
    const silence =
      silences.covering(incident, now) ??
      (heir && silences.covering(heir, now));
    const silenceEndedAt = silences.lastEnd(incident, now);
    const held = isHeld(incident, silenceEndedAt, fleet);
    // One that came and went under a silence is not news when the silence is over.
    const passedInSilence =
      !isKnown && resolvedAt !== undefined && silenceEndedAt > openedAt;
    const justSilenced = held && now - silenceEndedAt < READ_AGAIN_MS;
    const notice: Notice = {
      id,
      cluster: incident.cluster,
      environment: cluster?.info.environment,
      check,
      severity,
      title,
      since,
      dueAt: Math.min(
        openedAt + settings.groupWaitSeconds * SECOND,
        resolvedAt ?? Infinity,
      ),
      link: `${links.portal}/incidents/${id}`,
      runbookUrl: links.runbook(incident).url,
      owners: ownersOf(cluster, incident.impact.operators, settings),
      silenced: silence !== undefined || passedInSilence,
      silencedUntil:
        silence?.until ?? (justSilenced ? silenceEndedAt : undefined),
      held,
      clusterUnknown: fleet.unknown.has(incident.cluster),
    };
    if (resolvedAt === undefined) return notice;
    const how = cluster ? 'resolved' : 'removed';
    return {
      ...notice,
      ended: incident.mergedInto
        ? { at: resolvedAt, how: 'merged', livesOn: heir !== undefined }
        : { at: resolvedAt, how },
    };
  }

  private ofUnreadable(fleet: Fleet): Notice[] {
    const { clusters, silences, settings, known, resumedAt, now } = fleet;
    const waitMs = settings.unreadableAfterSeconds * SECOND;
    const earlier = this.unreadableSince;
    for (const { check, ended, cluster, since } of known) {
      if (check === UNREADABLE_CHECK && !ended) earlier.set(cluster, since);
    }
    this.unreadableSince = new Map();

    return [...fleet.unknown].map(([name, reason]): Notice => {
      const since = earlier.get(name) ?? now;
      this.unreadableSince.set(name, since);
      const subject = { cluster: name, check: UNREADABLE_CHECK };
      const silence = silences.covering(subject, now);
      return {
        ...subject,
        id: `unreadable-${digest([name, since])}`,
        environment: clusters.get(name)?.info.environment,
        severity: 'critical',
        title: 'The cluster cannot be read, so its health is unknown',
        reason,
        since,
        dueAt: since + waitMs,
        link: `${this.context.links.portal}/clusters/${encodeURIComponent(name.toWellFormed())}`,
        owners: ownersOf(clusters.get(name), [], settings),
        silenced: silence !== undefined,
        silencedUntil: silence?.until,
        held:
          since < resumedAt &&
          now - resumedAt < Math.min(waitMs, READ_AGAIN_MS),
      };
    });
  }
}
