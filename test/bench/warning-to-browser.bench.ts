// needs: postgres chromium app
// In a healthy fleet of 500, or of N: from a fault that only Warning Events show until Chromium has painted it.
import { chromium } from '@playwright/test';
import { setTimeout as sleep } from 'node:timers/promises';
import { browserOptions, enterAsGuest } from '../e2e/browser';
import { clusterCard } from '../e2e/screens';
import { TYPICAL_CLUSTER } from '../simulator';
import { Benchmark, percentile, QUICK, sizeOf } from './support/Benchmark';
import { paintOf } from './support/paintOf';
import { watchFleet } from './support/watchFleet';

const CHANGES = QUICK ? 4 : 20;

/** A storm, dated before its grace period; with a low `count`, the same Event is no fault. */
function warning(count: number) {
  return {
    apiVersion: 'v1',
    kind: 'Event',
    metadata: { namespace: 'default', name: 'queue.storm' },
    type: 'Warning',
    reason: 'SyncFailed',
    message: 'the queue could not be reconciled',
    involvedObject: { kind: 'Service', namespace: 'default', name: 'queue' },
    count,
    firstTimestamp: new Date(Date.now() - 1800_000).toISOString(),
    lastTimestamp: new Date().toISOString(),
  };
}

Benchmark.run(async bench => {
  const clusters = sizeOf(500, 10);
  const { backend, simulator } = await watchFleet(
    bench,
    clusters,
    TYPICAL_CLUSTER,
  );
  const browser = await chromium.launch(browserOptions);
  await bench.keep({ stop: () => browser.close() });
  const page = await browser.newPage({ baseURL: backend.url });
  await enterAsGuest(page, '/cluster-health');
  // The first by name is on the first page, healthy or not.
  const [{ name }] = simulator.contexts;
  const card = clusterCard(page, name);
  await card.waitFor();

  const times = [];
  for (let change = 0; change < CHANGES; change++) {
    const healthy = change % 2 === 1;
    const painted = paintOf(card, healthy);
    await sleep(500 + Math.random() * 1000);
    const writtenAt = Date.now();
    await simulator.put(name, warning(healthy ? 1 : 5000));
    times.push((await painted) - writtenAt);
  }
  bench.show(
    `${CHANGES} changes, among ${clusters} clusters`,
    `median ${percentile(times, 50)} ms, worst ${percentile(times, 100)} ms`,
  );
  bench.showUnder(
    'Warning Event to change in the browser, p95',
    percentile(times, 95),
    2000,
    'ms',
  );
});
