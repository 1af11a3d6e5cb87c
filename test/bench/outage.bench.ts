// needs: postgres
// One bad rollout breaks 100 clusters, and is repaired. `./dev bench outage N` breaks N.
import { Benchmark, sizeOf } from './support/Benchmark';
import { runOutage } from './support/runOutage';

Benchmark.run(bench => runOutage(bench, sizeOf(100, 20)));
