// needs: postgres
// How soon, and in how much memory, a simulated cluster of Kubernetes' largest size gets its verdict.
import { setTimeout as sleep } from 'node:timers/promises';
import { LARGE_CLUSTER, scaled } from '../simulator';
import { Benchmark, QUICK } from './support/Benchmark';
import { watchFleet } from './support/watchFleet';

const SIZE = QUICK ? scaled(LARGE_CLUSTER, 0.2) : LARGE_CLUSTER;
const STEADY_SECONDS = QUICK ? 10 : 45;

Benchmark.run(async bench => {
  const { simulator, backend, idle, starting, verdictSeconds } =
    await watchFleet(bench, 1, SIZE);
  await sleep(STEADY_SECONDS * 1000);
  const { status, error } = (await backend.clusters()).find(
    each => each.name === simulator.contexts[0].name,
  )!;
  if (status !== 'healthy')
    throw new Error(`The cluster has become ${status}. ${error ?? ''}`);
  const steady = await backend.usage();

  console.log(
    `${SIZE.nodes} nodes, ${SIZE.pods} pods, ${SIZE.namespaces} namespaces, ${SIZE.namespaces * SIZE.operators} copied CSVs`,
  );
  bench.show('Idle backend', `${idle.rssMiB.toFixed(0)} MiB RSS`);
  bench.showUnder('First verdict', verdictSeconds, 15, 's', 1);
  bench.show('CPU until then', `${starting.cpuSeconds.toFixed(1)} s`);
  bench.showUnder(
    'Peak RSS above idle, until then',
    starting.peakMiB - idle.rssMiB,
    250,
    'MiB',
  );
  bench.showUnder(
    `Peak RSS above idle, in the next ${STEADY_SECONDS} s`,
    steady.peakMiB - idle.rssMiB,
    250,
    'MiB',
  );
  bench.show(
    'CPU in that time',
    `${(steady.cpuSeconds / steady.seconds).toFixed(2)} core`,
  );
  bench.show(
    'Event-loop delay in that time',
    `p99 ${steady.delayP99Ms.toFixed(0)} ms, worst ${steady.delayMaxMs.toFixed(0)} ms`,
  );
});
