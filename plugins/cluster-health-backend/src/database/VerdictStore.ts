import {
  Activity,
  Status,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import {
  DeprecatedApi,
  Diagnosis,
  ObservedChange,
  statusOf,
  Verdict,
} from '@cluster-health/engine';
import { Knex } from 'knex';
import { LiveSettings } from '../config/LiveSettings';
import { digest } from '../util/digest';
import { SECOND } from '../util/time';
import { ClusterQueries, Documents } from './ClusterQueries';
import { IncidentQueries } from './IncidentQueries';
import { OutageStore } from './OutageStore';
import { PlatformChangeStore } from './PlatformChangeStore';
import { reconcileIncidents } from './reconcileIncidents';
import { Claim } from './ReplicaStore';
import { inBatches, storable, transact } from './sql';
import {
  Card,
  ClusterRow,
  StoredCluster,
  toStoredCluster,
} from './StoredCluster';
import { IncidentRow, toDetailedIncident, toDiagnosis } from './StoredIncident';
import { storeTransitions } from './storeTransitions';

/** News of a cluster. Parts that have not changed are left out. */
export interface ClusterUpdate {
  /** When the data was last known to be current. */
  observedAt?: number;
  /** Why the cluster cannot be reached, if so. */
  error?: string;
  verdict?: Omit<Verdict, 'activity'>;
  documents?: Partial<Documents>;
  /** Other parts of the object tables are deleted. */
  keptParts?: readonly string[];
  newActivity?: readonly Activity[];
  changes?: readonly ObservedChange[];
}

/** A watcher's writes. Each is fenced: it takes effect only while the claim holds. */
export class VerdictStore {
  constructor(
    private readonly db: Knex,
    private readonly settings: LiveSettings,
  ) {}

  /** Resolves to false, having written nothing, if the claim is lost. */
  record(claim: Claim, update: ClusterUpdate, now: number): Promise<boolean> {
    return transact(this.db, async trx => {
      const where = { name: claim.cluster, claim: claim.token };
      const row = await trx<ClusterRow>('clusters')
        .where(where)
        .forUpdate()
        .first();
      if (!row) return false;
      const cluster = toStoredCluster(row);
      const card = update.verdict
        ? await this.storeVerdict(trx, cluster, update.verdict, now)
        : cluster.card;
      const observedAt = update.observedAt ?? cluster.observedAt;
      const current =
        update.error === undefined && update.observedAt !== undefined;
      // The oldest proof is often a minute old, but a status changes when it is found to.
      const changedAt =
        current && now - (observedAt ?? 0) <= this.settings.staleAfterMs
          ? now
          : observedAt;
      await trx<ClusterRow>('clusters')
        .where(where)
        .update({
          card: card ? JSON.stringify(card) : null,
          error: update.error === undefined ? null : storable(update.error),
          observed_at: observedAt ?? null,
          first_observed_at: cluster.firstObservedAt ?? changedAt ?? null,
          ...(await this.advanceSpan(
            trx,
            cluster,
            current ? card?.status : undefined,
            { observedAt, changedAt },
          )),
        });
      await this.storeOutage(trx, cluster, update.error, now);
      await this.storeDocuments(trx, claim.cluster, update);
      await new PlatformChangeStore(trx).add(
        claim.cluster,
        update.changes ?? [],
      );
      return true;
    });
  }

  /** Says that these clusters' stored verdicts were still current at the given times. */
  async heartbeat(
    beats: readonly { claim: Claim; observedAt: number }[],
  ): Promise<void> {
    await inBatches(beats, batch => {
      const time = this.db.raw(
        `case name ${'when ? then cast(? as bigint) '.repeat(batch.length)}end`,
        batch.flatMap(each => [each.claim.cluster, each.observedAt]),
      );
      return this.db('clusters')
        .whereIn(
          'name',
          batch.map(each => each.claim.cluster),
        )
        .whereIn(
          'claim',
          batch.map(each => each.claim.token),
        )
        .where('observed_at', '<', time)
        .update({ observed_at: time });
    });
  }

  /** A cluster's open incidents, for a new watch to carry on from. */
  async openDiagnoses(cluster: string): Promise<Diagnosis[]> {
    return (await new IncidentQueries(this.db).openInDetail(cluster)).map(
      toDiagnosis,
    );
  }

  /** The deprecated APIs that earlier watches of a cluster saw in use. */
  async deprecatedApis(
    cluster: string,
  ): Promise<readonly DeprecatedApi[] | undefined> {
    const queries = new ClusterQueries(this.db);
    return (await queries.documents('deprecatedApis', cluster)).get(cluster);
  }

  private async storeVerdict(
    trx: Knex.Transaction,
    cluster: StoredCluster,
    verdict: Omit<Verdict, 'activity'>,
    now: number,
  ): Promise<Card> {
    const reopenFrom =
      now - this.settings.current.history.reopenWithinSeconds * SECOND;
    const rows = await trx<IncidentRow>('incidents')
      .where({ cluster: cluster.name })
      .where(query =>
        query.whereNull('resolved_at').orWhere('resolved_at', '>', reopenFrom),
      );
    const transitions = reconcileIncidents(
      cluster.name,
      rows.map(toDetailedIncident),
      verdict,
      now,
    );
    await storeTransitions(trx, transitions, now);
    const { partial, blindSpot, subjects, watching, unchecked } = verdict;
    return {
      status: statusOf(verdict.incidents, blindSpot !== undefined),
      partial,
      blindSpot,
      subjects,
      watching,
      unchecked,
      facts: verdict.facts,
      failedChecks: verdict.coverage.flatMap(
        ({ kind }) => /^check:(.+)/.exec(kind)?.[1] ?? [],
      ),
    };
  }

  /** Closes the open span if the status changed or observation broke off, and opens the next. */
  private async advanceSpan(
    trx: Knex.Transaction,
    { name, openSpan }: StoredCluster,
    status: Status | undefined,
    { observedAt = 0, changedAt = 0 },
  ): Promise<Partial<ClusterRow>> {
    if (openSpan) {
      const unbroken = observedAt - openSpan.to <= this.settings.staleAfterMs;
      if (unbroken && openSpan.status === status) return {};
      await trx('status_spans').insert({
        cluster: name,
        status: openSpan.status,
        from_at: openSpan.from,
        to_at: Math.max(openSpan.from, unbroken ? changedAt : openSpan.to),
      });
    }
    return status && status !== 'unknown'
      ? { span_status: status, span_from: changedAt }
      : { span_status: null, span_from: null };
  }

  private async storeOutage(
    trx: Knex.Transaction,
    { name, error: before, observedAt = 0 }: StoredCluster,
    error: string | undefined,
    now: number,
  ): Promise<void> {
    if ((error === undefined) === (before === undefined)) return;
    const outages = new OutageStore(trx);
    // If nobody was watching until now, it is not known how long the cluster has been away.
    const from =
      now - observedAt <= this.settings.staleAfterMs ? observedAt : now;
    await (error === undefined
      ? outages.end(name, now)
      : outages.begin(name, from, error));
  }

  private async storeDocuments(
    trx: Knex.Transaction,
    cluster: string,
    { documents = {}, keptParts, newActivity = [] }: ClusterUpdate,
  ): Promise<void> {
    if (keptParts) {
      await trx('cluster_documents')
        .where({ cluster })
        .where('type', 'like', 'rows/%')
        .whereNotIn('type', keptParts)
        .delete();
    }
    await inBatches(Object.entries(documents), batch =>
      trx('cluster_documents')
        .insert(
          batch.map(([type, body]) => ({
            cluster,
            type,
            body: JSON.stringify(body),
          })),
        )
        .onConflict(['cluster', 'type'])
        .merge(),
    );
    await inBatches(newActivity, batch =>
      trx('activity')
        .insert(
          batch.map(each => ({
            cluster,
            at: Date.parse(each.at),
            digest: digest(each),
            body: JSON.stringify(each),
          })),
        )
        .onConflict(['cluster', 'at', 'digest'])
        .ignore(),
    );
  }
}
