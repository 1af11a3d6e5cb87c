// needs: chromium app
// How soon the built fleet page shows 3,500 clusters once their data has
// arrived, and how fast it then answers. The portal is real; the browser is
// handed the list of clusters, so that the backend's time is not counted.
import type { ClusterSummary } from '@cluster-health/backstage-plugin-cluster-health-common';
import { Portal } from '@cluster-health/scripts';
import { chromium, Page } from '@playwright/test';
import { browserOptions, enterAsGuest } from '../e2e/browser';

const CLUSTERS = 3500;
const RUNS = 7;
const TARGET_MS = 1000;

/** Every seventh cluster is critical, so each card on the first page has an incident to draw. */
function clusterAt(index: number): ClusterSummary {
  const now = new Date().toISOString();
  const broken = index % 7 === 0;
  const status = broken ? 'critical' : 'healthy';
  const incidents = (broken ? [1, 2, 3] : []).map(number => ({
    id: `${index}-${number}`,
    check: 'csv-failed',
    severity: 'critical' as const,
    title: `Operator storage-${number} has failed, so its deployment cannot be upgraded`,
    since: now,
    runbook: { id: 'csv-failed', url: '/cluster-health/runbooks/csv-failed' },
  }));
  return {
    name: `site-${(index * 11) % CLUSTERS}`,
    status,
    observedAt: now,
    stale: false,
    partial: index % 20 === 0,
    owner: `group:default/team-${index % 40}`,
    environment: ['production', 'staging', 'edge'][index % 3],
    subjects: (['operators', 'certificates', 'leases', 'events'] as const).map(
      subject => ({ subject, status, text: '30 installed' }),
    ),
    incidents,
    incidentCounts: { critical: incidents.length, warning: 0, info: 0 },
    last24Hours: (broken ? '-hhwwhhc' : 'hhhhhhhh').repeat(6),
  };
}

/** Runs in the page. Marks each input, and the end of the frame after each change to the page. */
function markInputsAndPaints(): void {
  performance.setResourceTimingBufferSize(10_000);
  for (const type of ['pointerdown', 'input']) {
    addEventListener(
      type,
      event => performance.mark('input', { startTime: event.timeStamp }),
      true,
    );
  }
  new MutationObserver(() => {
    const mark = document.querySelector('section h3') ? 'painted' : 'loading';
    requestAnimationFrame(() => setTimeout(() => performance.mark(mark)));
  }).observe(document, { childList: true, subtree: true });
}

/** From the data's arrival or the last input to the last paint, by the page's own clock. */
async function timeUntil(
  page: Page,
  text: string,
  from: 'data' | 'input',
): Promise<number> {
  await page.getByText(text, { exact: true }).waitFor();
  return page.evaluate(async start => {
    await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    const last = (name: string) =>
      performance.getEntriesByName(name).at(-1)!.startTime;
    const answer = performance
      .getEntriesByType('resource')
      .find(each => each.name.endsWith('view=summary'));
    return (
      last('painted') -
      (start === 'data'
        ? (answer as PerformanceResourceTiming).responseEnd
        : last('input'))
    );
  }, from);
}

async function measureOnce(page: Page): Promise<Record<string, number>> {
  const press = async (name: string, result: string) => {
    await page.getByRole('button', { name }).click();
    return timeUntil(page, result, 'input');
  };
  const search = async (words: string, result: string) => {
    await page.getByRole('searchbox').fill(words);
    return timeUntil(page, result, 'input');
  };
  await page.goto('/cluster-health');
  return {
    'Data arrived to cards painted': await timeUntil(
      page,
      '1–24 of 3500',
      'data',
    ),
    'Next page of cards': await press('Next page', '25–48 of 3500'),
    'Filter by status': await press('Healthy', '1–24 of 3000'),
    'Switch to the table': await press('Table', '1–50 of 3000'),
    Search: await search('staging', '1–50 of 1000'),
  };
}

async function main(): Promise<void> {
  const clusters = Array.from({ length: CLUSTERS }, (_, index) =>
    clusterAt(index),
  );
  const body = JSON.stringify({ clusters });
  const found = JSON.stringify({
    clusters: clusters.filter(each => each.environment === 'staging'),
  });
  const portal = await Portal.start();
  const browser = await chromium.launch(browserOptions);
  try {
    const page = await browser.newPage({
      baseURL: portal.url,
      viewport: { width: 1920, height: 1080 },
    });
    await page.route('**/api/cluster-health/clusters?view=summary', route =>
      route.fulfill({ contentType: 'application/json', body }),
    );
    await page.route('**/clusters?view=summary&search=staging', route =>
      route.fulfill({ contentType: 'application/json', body: found }),
    );
    await page.addInitScript(markInputsAndPaints);
    await enterAsGuest(page, '/cluster-health');

    const runs = [];
    for (let run = 0; run < RUNS; run++) runs.push(await measureOnce(page));

    console.log(
      `${CLUSTERS} clusters, ${(body.length / 1e6).toFixed(1)} MB of JSON, ${RUNS} page loads`,
    );
    for (const label of Object.keys(runs[0])) {
      const times = runs
        .map(run => Math.round(run[label]))
        .sort((a, b) => a - b);
      const [median, worst] = [times[RUNS >> 1], times[RUNS - 1]];
      const met = worst < TARGET_MS;
      if (!met) process.exitCode = 1;
      console.log(
        `${label.padEnd(34)}${`median ${median} ms, worst ${worst} ms`.padEnd(34)}target < ${TARGET_MS} ms: ${met ? 'met' : 'MISSED'}`,
      );
    }
  } finally {
    await browser.close();
    await portal.stop();
  }
}

main().catch(error => {
  console.error(error);
  process.exitCode = 1;
});
