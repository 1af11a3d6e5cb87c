// needs: postgres
// How time and memory grow with ten times the clusters, and with ten times the objects in one.
import {
  ClusterSize,
  LARGE_CLUSTER,
  scaled,
  TYPICAL_CLUSTER,
} from '../simulator';
import { Benchmark, QUICK } from './support/Benchmark';
import { heapOfClusters, watchFleet } from './support/watchFleet';

const SHARE = QUICK ? 0.2 : 1;
const MOST_GROWTH = 12;

type Fleet = [clusters: number, size: ClusterSize];

/** Memory is counted above the idle backend, whose own size would hide the growth. */
async function costsOf(bench: Benchmark, fleet: Fleet) {
  const watched = await watchFleet(bench, ...fleet);
  const { idle, starting, verdictSeconds } = watched;
  if (watched.verdicts < fleet[0])
    throw new Error(`Only ${watched.verdicts} clusters got a verdict.`);
  const heapMiB = await heapOfClusters(watched);
  await bench.stopAll();
  return [
    { label: 'time until every verdict', value: verdictSeconds, unit: 's' },
    { label: 'CPU time until then', value: starting.cpuSeconds, unit: 's' },
    { label: 'peak RSS', value: starting.peakMiB - idle.rssMiB, unit: 'MiB' },
    { label: 'heap in use', value: heapMiB, unit: 'MiB' },
  ];
}

async function compare(
  bench: Benchmark,
  what: string,
  small: Fleet,
  large: Fleet,
): Promise<void> {
  const before = await costsOf(bench, small);
  const after = await costsOf(bench, large);
  after.forEach(({ label, value, unit }, index) => {
    const growth = value / before[index].value;
    bench.show(
      `${what}: ${label}`,
      `${growth.toFixed(1)} times (${before[index].value.toFixed(1)} to ${value.toFixed(1)} ${unit})`,
      {
        text: `≤ ${MOST_GROWTH} times`,
        met: growth <= MOST_GROWTH,
      },
    );
  });
}

Benchmark.run(async bench => {
  // Few enough for one core, or the time would show only that the core is full.
  const clusters = 100 * SHARE;
  await compare(
    bench,
    `${clusters / 10} to ${clusters} clusters`,
    [clusters / 10, TYPICAL_CLUSTER],
    [clusters, TYPICAL_CLUSTER],
  );
  const size = scaled(LARGE_CLUSTER, SHARE);
  await compare(
    bench,
    `${size.nodes / 10} to ${size.nodes} nodes`,
    [1, scaled(size, 0.1)],
    [1, size],
  );
});
