// needs: postgres
// What one replica uses to watch 500 simulated clusters. `./dev bench fleet N` watches N.
import { setTimeout as sleep } from 'node:timers/promises';
import { TYPICAL_CLUSTER } from '../simulator';
import { Benchmark, percentile, QUICK, sizeOf } from './support/Benchmark';
import { watchFleet } from './support/watchFleet';

const CLUSTERS = sizeOf(500, 50);
const STEADY_SECONDS = QUICK ? 20 : 60;
/** How often an open fleet page asks, with signals coming all the time. */
const VIEW_EVERY_MS = 5000;

Benchmark.run(async bench => {
  const { simulator, backend, idle, starting, verdictSeconds, verdicts } =
    await watchFleet(bench, CLUSTERS, TYPICAL_CLUSTER);

  const before = await simulator.usage();
  const answerTimes = [];
  let mostAmiss = 0;
  for (const end = Date.now() + STEADY_SECONDS * 1000; Date.now() < end;) {
    await sleep(VIEW_EVERY_MS);
    const askedAt = performance.now();
    const clusters = await backend.clusters();
    answerTimes.push(performance.now() - askedAt);
    const right = clusters.filter(
      each => each.status === 'healthy' && !each.partial,
    );
    mostAmiss = Math.max(mostAmiss, CLUSTERS - right.length);
  }
  const after = await simulator.usage();
  const steady = await backend.usage({ collected: true });
  const rate = (name: 'watchEvents' | 'requests' | 'cpuSeconds') =>
    (after[name] - before[name]) / steady.seconds;

  bench.show(
    'Idle backend',
    `${idle.rssMiB.toFixed(0)} MiB RSS, ${idle.heapMiB.toFixed(0)} MiB heap`,
  );
  // The targets are for 500 clusters. A larger fleet is only reported.
  const showUnder: Benchmark['showUnder'] = (
    label,
    value,
    limit,
    unit,
    digits,
  ) =>
    CLUSTERS > 500
      ? bench.show(label, `${value.toFixed(digits)} ${unit}`)
      : bench.showUnder(label, value, limit, unit, digits);
  showUnder(
    `Start: until ${verdicts} of ${CLUSTERS} clusters have a verdict`,
    verdictSeconds,
    90,
    's',
    1,
  );
  bench.show('Start: CPU', `${starting.cpuSeconds.toFixed(1)} s`);
  showUnder('Start: peak RSS', starting.peakMiB, 1024, 'MiB');
  bench.show(
    'Start: event-loop delay',
    `p99 ${starting.delayP99Ms.toFixed(0)} ms, worst ${starting.delayMaxMs.toFixed(0)} ms`,
  );
  bench.show(
    `Then, for ${STEADY_SECONDS} s: open watches`,
    `${after.openWatches}`,
  );
  bench.show(
    'Watch events and requests a second',
    `${rate('watchEvents').toFixed(0)} and ${rate('requests').toFixed(0)}`,
  );
  showUnder('Peak RSS', steady.peakMiB, 1024, 'MiB');
  bench.show('Heap in use at the end', `${steady.heapMiB.toFixed(0)} MiB`);
  showUnder('CPU', steady.cpuSeconds / steady.seconds, 0.6, 'core', 2);
  bench.showUnder('Event-loop delay, p99', steady.delayP99Ms, 100, 'ms');
  bench.show('Event-loop delay, worst', `${steady.delayMaxMs.toFixed(0)} ms`);
  bench.show(
    "The fleet page's data, median",
    `${percentile(answerTimes, 50).toFixed(0)} ms`,
  );
  bench.show('Most clusters wrongly shown at one time', `${mostAmiss}`, {
    text: '0',
    met: mostAmiss === 0,
  });
  bench.show(
    "The simulator's own CPU",
    `${rate('cpuSeconds').toFixed(2)} core`,
  );
});
