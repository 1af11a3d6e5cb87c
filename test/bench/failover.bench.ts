// needs: postgres
// How soon a killed replica's clusters are watched again. `./dev bench failover N` has two replicas share N.
import knex, { Knex } from 'knex';
import { setTimeout as sleep } from 'node:timers/promises';
import { csvObject, waitFor } from '../lab';
import { INSTALLED } from '../lab/operators';
import { startPostgres } from '../postgres/startPostgres';
import { Simulator, TYPICAL_CLUSTER } from '../simulator';
import { Backend } from './support/Backend';
import { Benchmark, sizeOf } from './support/Benchmark';
import { onPostgres } from './support/onPostgres';

const CLUSTERS = sizeOf(20, 4);
const FAILED_CSV = csvObject(
  { namespace: 'product0-operator', name: 'etcd-operator' },
  [
    INSTALLED,
    ['Failed', 'InstallComponentFailed', 'install strategy failed', 1800],
  ],
);

/** Resolves just after a replica has renewed its lease, which is the worst time for it to die. */
async function nextRenewal(database: Knex, replica: string): Promise<void> {
  const expiry = async () =>
    (await database('replicas').where({ id: replica }).first()).expires_at;
  const before = await expiry();
  await waitFor(async () => {
    if ((await expiry()) === before)
      throw new Error('The lease is not being renewed.');
  });
}

Benchmark.run(async bench => {
  const postgres = await bench.keep(startPostgres());
  const simulator = await bench.keep(
    Simulator.start({ clusters: CLUSTERS, size: TYPICAL_CLUSTER }),
  );
  const options = {
    contexts: simulator.contexts,
    config: onPostgres(postgres),
  };
  const victim = await bench.keep(Backend.start(options));
  const database = knex({
    client: 'pg',
    connection: {
      ...postgres.connection,
      database: 'backstage_plugin_cluster-health',
    },
  });
  await bench.keep({ stop: () => database.destroy() });
  const victimId = await waitFor(
    async () => (await database('replicas').first()).id,
  );

  const survivor = await bench.keep(Backend.start(options));
  const heldBy = async (test: '=' | '<>') =>
    (await database('clusters').where('replica', test, victimId).pluck('name'))
      .length;
  await waitFor(async () => {
    if ((await heldBy('<>')) < Math.floor(CLUSTERS / 2))
      throw new Error('The replicas do not share the clusters evenly.');
  });
  await survivor.until(CLUSTERS, 'healthy');
  // The clusters that were handed over show their old verdicts while they are listed again.
  await waitFor(async () => {
    const before = await simulator.usage();
    await sleep(2000);
    if ((await simulator.usage()).requests - before.requests > CLUSTERS / 2)
      throw new Error('The replicas are still starting.');
  });
  const orphans = await heldBy('=');
  const { pid } = await victim.usage();

  await nextRenewal(database, victimId);
  process.kill(pid, 'SIGKILL');
  const killedAt = Date.now();
  const elapsed = () => (Date.now() - killedAt) / 1000;
  // Only a replica that is watching a cluster can see this.
  await Promise.all(
    simulator.contexts.map(({ name }) => simulator.put(name, FAILED_CSV)),
  );

  console.log(
    `Two replicas share ${CLUSTERS} clusters, and one that has ${orphans} is killed`,
  );
  await survivor.until(CLUSTERS - orphans + 1, 'critical');
  bench.show(
    'The first of them shows a fault made after the kill',
    `${elapsed().toFixed(1)} s`,
  );
  await survivor.until(CLUSTERS, 'critical');
  bench.showUnder('All of them do', elapsed(), 30, 's', 1);
});
