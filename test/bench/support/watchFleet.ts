import { setTimeout as sleep } from 'node:timers/promises';
import { waitFor } from '../../lab';
import { startPostgres } from '../../postgres/startPostgres';
import { ClusterSize, Simulator } from '../../simulator';
import { Backend, Usage } from './Backend';
import { Benchmark } from './Benchmark';
import { onPostgres } from './onPostgres';

export interface WatchedFleet {
  simulator: Simulator;
  backend: Backend;
  /** The backend before it had any cluster. */
  idle: Usage;
  /** From then until the API showed a verdict for every cluster. */
  starting: Usage;
  /** From the first request to a cluster until then. */
  verdictSeconds: number;
  /** Fewer than all if the backend could not keep up, and the wait was given up. */
  verdicts: number;
}

/** Gives an idle backend on PostgreSQL a simulated fleet, and waits until it has found every cluster healthy. */
export async function watchFleet(
  bench: Benchmark,
  clusters: number,
  size: ClusterSize,
): Promise<WatchedFleet> {
  const postgres = await bench.keep(startPostgres());
  const backend = await bench.keep(
    Backend.start({ clusters, config: onPostgres(postgres) }),
  );
  const simulator = await bench.keep(Simulator.start({ clusters, size }));
  const idle = await backend.idle();

  backend.watch(simulator.contexts);
  const verdicts = await backend.reach(clusters, 'healthy');
  const doneAt = Date.now();
  const starting = await backend.usage();
  const { firstRequestAt = NaN } = await simulator.usage();
  return {
    simulator,
    backend,
    idle,
    starting,
    verdicts,
    verdictSeconds: (doneAt - firstRequestAt) / 1000,
  };
}

/** Takes the clusters away, and tells how much heap that frees. */
export async function heapOfClusters({
  backend,
}: WatchedFleet): Promise<number> {
  const before = await backend.usage({ collected: true });
  backend.watch([]);
  await waitFor(async () => {
    // One placeholder stays, since a kubeconfig must have a context.
    if ((await backend.clusters()).some(each => each.status !== 'unknown'))
      throw new Error('Removed clusters are still listed.');
  });
  // Their watchers stop later in the same round.
  await sleep(2000);
  return before.heapMiB - (await backend.usage({ collected: true })).heapMiB;
}
