// How long the fleet page waits for its data on 20 clusters, beside the stock Kubernetes plugin's query.
// The clusters are simulated: real API servers that share a few cores would slow the stock plugin unfairly.
import { Simulator, TYPICAL_CLUSTER } from '../simulator';
import { FLEET_PATH } from './support/Backend';
import { Benchmark, percentile, QUICK } from './support/Benchmark';
import { CARD_KINDS, CSVS, StockPlugin } from './support/StockPlugin';

const CLUSTERS = 20;
const ROUNDS = QUICK ? 1 : 3;
const OWN_REQUESTS_A_ROUND = 10;
const LEAST_RATIO = 20;

/** One kind of request, each timed until its last byte. */
class Timings {
  private readonly times: number[] = [];
  private size = 0;

  async take(request: () => Promise<string>): Promise<string> {
    const start = performance.now();
    const answer = await request();
    this.times.push(performance.now() - start);
    this.size = answer.length;
    return answer;
  }

  get median(): number {
    return percentile(this.times, 50);
  }

  toString(): string {
    return `${this.median.toFixed(0)} ms, ${(this.size / 1e6).toFixed(2)} MB`;
  }
}

Benchmark.run(async bench => {
  const simulator = await bench.keep(
    Simulator.start({ clusters: CLUSTERS, size: TYPICAL_CLUSTER }),
  );
  const stock = await bench.keep(StockPlugin.start(simulator.contexts));
  await stock.backend.until(CLUSTERS, 'healthy');

  const own = new Timings();
  const queries = [
    {
      name: 'CSVs, CSRs, Leases and Events',
      kinds: CARD_KINDS,
      timings: new Timings(),
    },
    { name: 'CSVs alone', kinds: [CSVS], timings: new Timings() },
  ];
  for (let round = 0; round < ROUNDS; round++) {
    for (let count = 0; count < OWN_REQUESTS_A_ROUND; count++)
      await own.take(() => stock.backend.request(FLEET_PATH));
    for (const { kinds, timings } of queries)
      stock.verify(await timings.take(() => stock.query(kinds)));
  }

  bench.show(`This plugin, ${CLUSTERS} clusters (median)`, `${own}`);
  for (const { name, timings } of queries) {
    const ratio = timings.median / own.median;
    bench.show(`Stock plugin, ${name}`, `${timings}`);
    bench.show('  times as long', ratio.toFixed(0), {
      text: `≥ ${LEAST_RATIO}`,
      met: ratio >= LEAST_RATIO,
    });
  }
});
