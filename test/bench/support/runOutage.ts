import { Usage } from './Backend';
import { Benchmark, QUICK } from './Benchmark';
import { LeaseWatch } from './LeaseWatch';
import { Outage } from './Outage';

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
  // Look-ups that are no longer needed are dropped by the next routine judgement but one.
  await outage.view(QUICK ? 5 : 135);
  const after = await backend.usage({ collected: true });
  bench.show('Repair: peak RSS', `${after.peakMiB.toFixed(0)} MiB`);
  await outage.simulator.expireEvents();
  await outage.view(5 + clusters / 10);
  const expired = await backend.usage({ collected: true });
  const growth = ({ heapMiB }: Usage) => 100 * (heapMiB / before.heapMiB - 1);
  bench.show(
    'Heap before and during the outage',
    `${before.heapMiB.toFixed(0)} and ${during.heapMiB.toFixed(0)} MiB`,
  );
  strictly('Heap above before, with the Events left', growth(after), 10, '%');
  bench.showUnder('The same, once they have expired', growth(expired), 10, '%');
  leases.show(bench);
}
