// needs: control_plane postgres chromium app
// From a write to a real API server until Chromium has painted the card's new status.
import { chromium } from '@playwright/test';
import { setTimeout as sleep } from 'node:timers/promises';
import { browserOptions, enterAsGuest } from '../e2e/browser';
import { clusterCard } from '../e2e/screens';
import { csvObject, installOperator, Lab, leaseObject } from '../lab';
import { INSTALLED } from '../lab/operators';
import { startPostgres } from '../postgres/startPostgres';
import { Simulator, TYPICAL_CLUSTER } from '../simulator';
import { Backend } from './support/Backend';
import { Benchmark, percentile, QUICK } from './support/Benchmark';
import { onPostgres } from './support/onPostgres';
import { paintOf } from './support/paintOf';

const CHANGES = QUICK ? 8 : 60;
/** Their churn keeps the backend and the page as busy as a fleet would. */
const OTHER_CLUSTERS = 19;
const OPERATOR = { namespace: 'operators', name: 'etcd-operator' };
const LEASE = { namespace: 'kube-system', name: 'kube-scheduler' };

/** Each is one write, which turns the card. The faults are dated before their grace periods. */
const STEPS = [
  {
    healthy: false,
    object: csvObject(OPERATOR, [
      INSTALLED,
      ['Failed', 'InstallComponentFailed', 'install strategy failed', 1800],
    ]),
  },
  { healthy: true, object: csvObject(OPERATOR) },
  { healthy: false, object: leaseObject(LEASE, Date.now() - 600_000) },
  { healthy: true, object: leaseObject({ ...LEASE, durationSeconds: 86_400 }) },
];

Benchmark.run(async bench => {
  const lab = await bench.keep(Lab.start({ apis: ['olm'] }));
  await installOperator(lab, OPERATOR);
  const postgres = await bench.keep(startPostgres());
  const simulator = await bench.keep(
    Simulator.start({ clusters: OTHER_CLUSTERS, size: TYPICAL_CLUSTER }),
  );
  const real = {
    name: 'lab',
    server: lab.server,
    caData: lab.connection().caData,
    user: { token: lab.tokens.reader },
  };
  const backend = await bench.keep(
    Backend.start({
      contexts: [real, ...simulator.contexts],
      config: onPostgres(postgres),
    }),
  );
  await backend.until(OTHER_CLUSTERS + 1, 'healthy');

  const browser = await chromium.launch(browserOptions);
  await bench.keep({ stop: () => browser.close() });
  const page = await browser.newPage({
    baseURL: backend.url,
    viewport: { width: 1920, height: 1080 },
  });
  await enterAsGuest(page, '/cluster-health');
  const card = clusterCard(page, 'lab');
  await card.waitFor();

  const times = [];
  for (let change = 0; change < CHANGES; change++) {
    const { healthy, object } = STEPS[change % STEPS.length];
    const write = async () => {
      // At random, so as not to fall in step with a timer.
      await sleep(250 + Math.random() * 750);
      const writtenAt = Date.now();
      await lab.admin.apply(object);
      return writtenAt;
    };
    const [paintedAt, writtenAt] = await Promise.all([
      paintOf(card, healthy),
      write(),
    ]);
    if (paintedAt < writtenAt) throw new Error('The card changed by itself.');
    times.push(paintedAt - writtenAt);
  }

  bench.show(
    `${CHANGES} changes, among ${OTHER_CLUSTERS + 1} clusters`,
    `median ${percentile(times, 50)} ms, worst ${percentile(times, 100)} ms`,
  );
  bench.showUnder(
    'Change in the cluster to change in the browser, p95',
    percentile(times, 95),
    1000,
    'ms',
  );
});
