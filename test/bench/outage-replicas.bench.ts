// needs: postgres
// Three replicas share 100 clusters, or N. One is killed during the outage.
import { waitFor } from '../lab';
import { Benchmark, sizeOf } from './support/Benchmark';
import { LeaseWatch } from './support/LeaseWatch';
import { Outage } from './support/Outage';

const REPLICAS = 3;

Benchmark.run(async bench => {
  const clusters = sizeOf(100, 20);
  const outage = await Outage.prepare(bench, clusters, REPLICAS);
  const { database, backends } = outage;
  await waitFor(async () => {
    const holders = await database('clusters').pluck('replica');
    const shares = [...Map.groupBy(holders, each => each).values()];
    if (
      holders.includes(null) ||
      shares.some(each => each.length > Math.ceil(clusters / REPLICAS))
    )
      throw new Error('The replicas do not share the clusters evenly.');
  });
  await outage.view(10);
  const leases = await bench.keep(new LeaseWatch(database));
  // The first to start is the likeliest to be the one that sends.
  const { pid } = await backends.shift()!.usage();

  const beginning = outage.begin();
  const alarms = () =>
    database('incidents').whereNot('headline', 'like', '%"severity":"info"%');
  await waitFor(async () => {
    if (!(await alarms().first())) throw new Error('No incident has opened.');
  });
  process.kill(pid, 'SIGKILL');
  const { seconds, mostOpen } = await beginning;
  bench.showUnder(`Every card of ${clusters} is right`, seconds, 360, 's', 1);
  await outage.showMessages();
  const { length } = await alarms().whereNull('merged_into');
  bench.show(
    `Alarms ever stored (${mostOpen} incidents are open)`,
    `${length}`,
    {
      text: `${2 * clusters}`,
      met: length === 2 * clusters,
    },
  );
  leases.show(bench, 1);
});
