import { setTimeout as sleep } from 'node:timers/promises';
import { Lab } from '../Lab';
import { syncCsvs } from './syncCsvs';
import { deployScheduler } from './deployScheduler';

/** Runs `sync` until the lab stops. As in a controller, a round that fails is left to the next. */
function keepSyncing(lab: Lab, sync: () => Promise<void>): void {
  const stopped = new AbortController();
  const running = (async () => {
    while (!stopped.signal.aborted) {
      await sync().catch(() => {});
      await sleep(1000);
    }
  })();
  lab.onStop(() => {
    stopped.abort();
    return running;
  });
}

/**
 * Starts what answers a repair of the lab's faults: the real controller
 * manager, and scripts for OLM and for the scheduler's pod. The scripts see
 * only the API server. The lab needs the `olm` API.
 */
export async function startControllers(lab: Lab): Promise<void> {
  await lab.startControllerManager({
    controllers: 'csrsigning,deployment,replicaset,statefulset',
    // It exits when it misses a renewal, as it would on a busy machine.
    'leader-elect-lease-duration': '5m',
    'leader-elect-renew-deadline': '4m',
  });
  keepSyncing(lab, () => syncCsvs(lab.admin));
  keepSyncing(lab, await deployScheduler(lab.admin));
}
