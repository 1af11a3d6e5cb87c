// needs: postgres
// The outage on 500 clusters.
import { Benchmark, sizeOf } from './support/Benchmark';
import { runOutage } from './support/runOutage';

Benchmark.run(bench => runOutage(bench, sizeOf(500, 20)));
