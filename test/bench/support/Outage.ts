import type { JsonObject } from '@backstage/types';
import type { ClusterSummary } from '@cluster-health/backstage-plugin-cluster-health-common';
import knex, { Knex } from 'knex';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Postgres, startPostgres } from '../../postgres/startPostgres';
import { Simulator, TYPICAL_CLUSTER } from '../../simulator';
import { Backend } from './Backend';
import { Benchmark, percentile, QUICK } from './Benchmark';
import { onPostgres } from './onPostgres';

const OWNERS = ['ann', 'bob'];
/** The webhook, and the nodes. */
const FAULTS = 2;
const GIVE_UP_MS = QUICK ? 90_000 : 360_000;

function isRight({ status, stale, incidents, incidentCounts }: ClusterSummary) {
  return (
    status === 'critical' &&
    !stale &&
    incidentCounts.critical + incidentCounts.warning === FAULTS &&
    ['policy', '10 nodes'].every(words =>
      incidents.some(each => each.title.includes(words)),
    )
  );
}

/** A message's title begins with a few clusters' names, or with their number. */
function clustersIn(title: string): number {
  const [which] = title.split(':');
  return parseInt(which, 10) || which.split('sim-').length - 1;
}

/** Config that puts the owners in the catalog. */
function catalogOfOwners(): JsonObject {
  const folder = mkdtempSync(join(tmpdir(), 'cluster-health-bench-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  const target = join(folder, 'owners.yaml');
  const users = OWNERS.map(name => ({
    apiVersion: 'backstage.io/v1alpha1',
    kind: 'User',
    metadata: { name },
    spec: { memberOf: [] },
  }));
  writeFileSync(
    target,
    users.map(each => JSON.stringify(each)).join('\n---\n'),
  );
  return { catalog: { locations: [{ type: 'file', target }] } };
}

/** What a viewer of the fleet page met. */
export interface Course {
  /** Until every card was as awaited; `Infinity` if that was given up. */
  seconds: number;
  answerP95Ms: number;
  mostStale: number;
  mostOpen: number;
}

/** A healthy fleet on PostgreSQL, each of whose clusters can be given the same outage. */
export class Outage {
  static async prepare(
    bench: Benchmark,
    clusters: number,
    replicas = 1,
  ): Promise<Outage> {
    const postgres = await bench.keep(startPostgres());
    const simulator = await bench.keep(
      Simulator.start({ clusters, size: TYPICAL_CLUSTER }),
    );
    const { contexts } = simulator;
    const options = {
      contexts,
      clusters,
      config: { ...onPostgres(postgres), ...catalogOfOwners() },
      settings: {
        clusters: contexts.map(({ name }, index) => ({
          name,
          owner: `user:default/${OWNERS[index % OWNERS.length]}`,
        })),
      },
    };
    const backends: Backend[] = [];
    while (backends.length < replicas)
      backends.push(await bench.keep(Backend.start(options)));
    await backends[0].until(clusters, 'healthy');
    return bench.keep(new Outage(bench, simulator, backends, postgres));
  }

  readonly database: Knex;
  private readonly inbox: Knex;

  private constructor(
    private readonly bench: Benchmark,
    readonly simulator: Simulator,
    /** The first is the one that is asked. */
    readonly backends: Backend[],
    { connection }: Postgres,
  ) {
    [this.database, this.inbox] = ['cluster-health', 'notifications'].map(id =>
      knex({
        client: 'pg',
        connection: { ...connection, database: `backstage_plugin_${id}` },
      }),
    );
  }

  /** Views the fleet for a while, as it is. */
  view(seconds: number): Promise<Course> {
    const end = Date.now() + seconds * 1000;
    return this.follow(() => Date.now() >= end);
  }

  /** Breaks every cluster, and follows the fleet until each card names both faults, and no other. */
  async begin(): Promise<Course> {
    const [course] = await Promise.all([
      this.follow(isRight),
      this.everywhere({ repaired: false }),
    ]);
    return course;
  }

  async repair(): Promise<Course> {
    const [course] = await Promise.all([
      this.follow(each => each.status === 'healthy' && !each.stale),
      this.everywhere({ repaired: true }),
    ]);
    return course;
  }

  /**
   * An owner is due one digest of each fault. The first clusters of a slow
   * outage may each have been told before there were enough for one.
   */
  async showMessages(): Promise<void> {
    const due = FAULTS * this.simulator.contexts.length;
    // A digest that has grown is sent again only after 5 minutes.
    const end = Date.now() + GIVE_UP_MS;
    let counts: number[] = [];
    const told = () => counts.reduce((sum, count) => sum + count, 0);
    while (told() < due && Date.now() < end) {
      await sleep(2000);
      counts = (await this.inbox('notification').pluck('title')).map(
        clustersIn,
      );
    }
    const digests = counts.filter(count => count > 1).length;
    this.bench.show(
      `Digests to ${OWNERS.length} owners, of ${FAULTS} faults`,
      `${digests}, and ${counts.length - digests} single messages`,
      { text: 'one of each for each', met: digests === FAULTS * OWNERS.length },
    );
    this.bench.show('Faults that these tell of', `${told()}`, {
      text: `${due}, none lost or twice`,
      met: told() === due,
    });
  }

  async stop(): Promise<void> {
    await Promise.all([this.database.destroy(), this.inbox.destroy()]);
  }

  private async everywhere(state: { repaired: boolean }): Promise<void> {
    for (const { name } of this.simulator.contexts)
      await this.simulator.outage(name, state);
  }

  private async follow(
    isDone: (cluster: ClusterSummary) => boolean,
  ): Promise<Course> {
    const start = Date.now();
    const answerTimes = [];
    const course = { mostStale: 0, mostOpen: 0 };
    for (;;) {
      const askedAt = performance.now();
      const clusters = await this.backends[0].clusters();
      answerTimes.push(performance.now() - askedAt);
      const seconds = (Date.now() - start) / 1000;
      const open = clusters
        .flatMap(each => Object.values(each.incidentCounts))
        .reduce((sum, count) => sum + count, 0);
      const stale = clusters.filter(each => each.stale).length;
      course.mostOpen = Math.max(course.mostOpen, open);
      course.mostStale = Math.max(course.mostStale, stale);
      const amiss = clusters.find(each => !isDone(each));
      if (!amiss || seconds * 1000 > GIVE_UP_MS) {
        if (amiss) console.log(`Given up, with ${JSON.stringify(amiss)}`);
        const answerP95Ms = percentile(answerTimes, 95);
        return { ...course, answerP95Ms, seconds: amiss ? Infinity : seconds };
      }
      await sleep(Math.max(250, 2 * clusters.length));
    }
  }
}
