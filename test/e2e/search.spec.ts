import { Portal } from '@cluster-health/scripts';
import { test as base, expect } from '@playwright/test';
import { readFileSync } from 'node:fs';
import {
  csvObject,
  expireLeaderLease,
  installOperator,
  Lab,
  leaseObject,
} from '../lab';
import { nodeCertificateRequest } from '../lab/Authority';
import { enterAsGuest } from './browser';
import { incidentPanel } from './screens';
import { withoutGrace } from './withoutGrace';

const SIZE = 1000;
const WRITERS = 8;
const namespace = 'crowd';

async function fill(lab) {
  await installOperator(lab, { namespace, name: 'operator-0' });
  const request = Buffer.from(
    await nodeCertificateRequest('worker-1'),
  ).toString('base64');
  const objects = Array.from({ length: SIZE }, (_, index) => [
    csvObject({ namespace, name: `operator-${index}` }),
    leaseObject({ namespace, name: `lease-${index}`, durationSeconds: 86_400 }),
    {
      apiVersion: 'certificates.k8s.io/v1',
      kind: 'CertificateSigningRequest',
      metadata: { name: `csr-${index}` },
      spec: {
        signerName: 'example.com/apps',
        usages: ['client auth'],
        request,
      },
    },
    {
      apiVersion: 'v1',
      kind: 'Event',
      metadata: { namespace, name: `event-${index}` },
      involvedObject: {
        kind: 'ConfigMap',
        namespace,
        name: `settings-${index}`,
      },
      type: 'Warning',
      reason: 'Outdated',
      message: `${'It is out of date. '.repeat(30)}The last word`,
      count: index + 1,
      lastTimestamp: new Date(Date.now() - 7_200_000).toISOString(),
    },
  ]).flat();
  await Promise.all(
    Array.from({ length: WRITERS }, (_, writer) =>
      lab.admin.apply(
        ...objects.filter(
          (__, index) => Math.floor(index / 4) % WRITERS === writer,
        ),
      ),
    ),
  );
  await lab.admin.patch(
    objects.find(each => each.metadata.name === 'csr-3'),
    { status: { conditions: [{ type: 'Denied', status: 'True' }] } },
    'approval',
  );
}

// A control plane of its own, since emptying it would take longer than starting one.
const test = base.extend({
  crowded: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const lab = await Lab.start({ apis: ['olm'] });
      await fill(lab);
      const clusterHealth = {
        kubeconfig: lab.kubeconfig(),
        checks: withoutGrace('leader-lease-expired'),
      };
      const portal = await Portal.start({ config: { clusterHealth } });
      await use({ lab, portal });
      await portal.stop();
      await lab.stop();
    },
    { scope: 'worker', timeout: 600_000 },
  ],
  baseURL: ({ crowded }, use) => use(crowded.portal.url),
});

test('one CSV, CSR, lease and event is found by name among 1,000 of each', async ({
  page,
}, info) => {
  const panel = name => page.getByRole('region', { name, exact: true });
  const rows = name => page.getByRole('table', { name }).locator('tbody tr');
  await enterAsGuest(page, '/cluster-health/clusters/lab');
  await expect(rows('Certificate requests (CSRs)').first()).toContainText(
    /csr-3.*Denied/,
  );

  const events = panel('Warning events');
  await events.getByRole('button', { name: 'Count' }).click();
  await events.getByRole('button', { name: 'Next page' }).click();
  await expect(rows('Warning events').first()).toContainText('settings-10');
  await events.getByRole('button', { name: 'Show all' }).first().click();
  await expect(events.getByText('The last word')).toHaveCount(1);
  await page.screenshot({ path: info.outputPath('events.png') });

  for (const [table, search, name = search] of [
    ['Operators (CSVs)', 'operator-987.v1.0.0'],
    ['Certificate requests (CSRs)', 'csr-876'],
    ['Leases', 'lease-765'],
    ['Warning events', 'event-654', 'settings-654'],
  ]) {
    await page.getByRole('searchbox', { name: 'Search objects' }).fill(search);
    await expect(rows(table)).toHaveText([new RegExp(name)]);
    await expect(panel(table)).toContainText(/1 of 100\d found/);
  }
  await page.screenshot({ path: info.outputPath('found.png') });
});

test('a past incident is found by a word of its title, exported, and given a note', async ({
  page,
  crowded: { lab },
}, info) => {
  await enterAsGuest(page, '/cluster-health/clusters/lab');
  const lease = await expireLeaderLease(lab);
  await expect(incidentPanel(page, lease.name)).toBeVisible();
  await lease.repair();
  await expect(incidentPanel(page, lease.name)).toBeHidden();

  await page.getByRole('link', { name: 'History', exact: true }).click();
  const search = page.getByRole('searchbox', { name: 'Search incidents' });
  await search.fill('nonsense');
  await expect(page.getByText('No incident matches')).toBeVisible();
  await search.fill('scheduler');
  const rows = page.getByRole('table').locator('tbody tr');
  await expect(rows).toHaveText([/kube-scheduler.*Resolved/]);
  await page.screenshot({ path: info.outputPath('history.png') });

  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export CSV' }).click();
  const lines = readFileSync(await (await download).path(), 'utf8').split('\n');
  expect(lines).toEqual([
    expect.stringContaining('"title"'),
    expect.stringContaining('kube-scheduler'),
  ]);

  await rows.getByRole('link').click();
  await page.getByRole('textbox', { name: 'Note' }).fill('Its disk was full');
  await page.getByRole('button', { name: 'Add note' }).click();
  await expect(
    page.getByRole('region', { name: 'Notes' }).getByRole('listitem'),
  ).toContainText('Its disk was full');
  await page.screenshot({ path: info.outputPath('note.png') });
});
