import { Benchmark, QUICK } from './Benchmark';
import { LeaseWatch } from './LeaseWatch';
import { Outage } from './Outage';

/** A look-up that is no longer needed is dropped within two routine judgements. */
const LINGER_SECONDS = 150;

/** The outage and its repair, on one replica. Up to 100 clusters have the stricter targets. */
export async function runOutage(
  bench: Benchmark,
  clusters: number,
): Promise<void> {
  const small = clusters <= 100;
  const outage = await Outage.prepare(bench, clusters);
  const [backend] = outage.backends;
  const healthy = await outage.view(QUICK ? 5 : 15);
  const before = await backend.usage({ collected: true });
  const leases = await bench.keep(new LeaseWatch(outage.database));

  const broken = await outage.begin();
  const usage = await backend.usage();
  const strictly = (label: string, value: number, limit: number, unit = '') =>
    small
      ? bench.showUnder(label, value, limit, unit)
      : bench.show(label, `${value.toFixed(0)} ${unit}`);
  bench.showUnder(
    `Every card of ${clusters} is right`,
    broken.seconds,
    small ? 20 : 90,
    's',
    1,
  );
  bench.show('CPU until then', `${usage.cpuSeconds.toFixed(1)} s`);
  strictly('Most cards stale at one time', broken.mostStale, 1);
  strictly('Event-loop delay, p99', usage.delayP99Ms, 100, 'ms');
  bench.show('Event-loop delay, worst', `${usage.delayMaxMs.toFixed(0)} ms`);
  strictly(
    `The fleet page's data, p95 (healthy: ${healthy.answerP95Ms.toFixed(0)} ms)`,
    broken.answerP95Ms,
    Math.round(3 * healthy.answerP95Ms),
    'ms',
  );
  await outage.showMessages();
  const { mostOpen } = await outage.view(0);
  const during = await backend.usage({ collected: true });
  bench.show(
    'Peak RSS',
    `${Math.max(usage.peakMiB, during.peakMiB).toFixed(0)} MiB`,
  );

  const repaired = await outage.repair();
  bench.showUnder(
    'Repair: every card is healthy',
    repaired.seconds,
    360,
    's',
    1,
  );
  bench.show('Repair: most open incidents', `${repaired.mostOpen}`, {
    text: `≤ ${mostOpen}`,
    met: repaired.mostOpen <= mostOpen,
  });
  let after = await backend.usage({ collected: true });
  bench.show('Repair: peak RSS', `${after.peakMiB.toFixed(0)} MiB`);
  const limit = 1.1 * before.heapMiB;
  for (
    let waited = 0;
    after.heapMiB > limit && waited < LINGER_SECONDS;
    waited += 15
  ) {
    await outage.view(15);
    after = await backend.usage({ collected: true });
  }
  bench.show(
    'Heap before, during, and after with the Events left',
    `${[before, during, after].map(each => each.heapMiB.toFixed(0)).join(', ')} MiB`,
    { text: 'back within 10%', met: after.heapMiB <= limit },
  );
  leases.show(bench);
}
