// needs: postgres
// The outage on 100 clusters, or on N, with the backend held to half a core. Linux only.
import { Benchmark, sizeOf } from './support/Benchmark';
import { holdToHalfACore } from './support/holdToHalfACore';
import { LeaseWatch } from './support/LeaseWatch';
import { Outage } from './support/Outage';

Benchmark.run(async bench => {
  const clusters = sizeOf(100, 20);
  const outage = await Outage.prepare(bench, clusters);
  const [backend] = outage.backends;
  const leases = await bench.keep(new LeaseWatch(outage.database));
  await bench.keep(holdToHalfACore((await backend.usage()).pid));

  const { seconds, mostStale, answerP95Ms } = await outage.begin();
  const usage = await backend.usage();
  bench.showUnder(`Every card of ${clusters} is right`, seconds, 360, 's', 1);
  bench.showUnder('CPU', usage.cpuSeconds / usage.seconds, 0.55, 'core', 2);
  bench.show('Most cards stale at one time', `${mostStale}`);
  bench.show("The fleet page's data, p95", `${answerP95Ms.toFixed(0)} ms`);
  await outage.showMessages();
  leases.show(bench);
});
