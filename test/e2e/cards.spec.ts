import { expect } from '@playwright/test';
import { expireLeaderLease, failCsv, leaveCsrPending } from '../lab';
import { enterAsGuest } from './browser';
import { test } from './labTest';
import {
  clusterCard,
  healthTab,
  incidentPanel,
  runbookLink,
  statusOf,
} from './screens';

test.beforeEach(({ page }) => enterAsGuest(page, '/cluster-health'));

test('a card turns with each fault, leads to its runbook, and is green again after repair', async ({
  page,
  site: { lab },
}) => {
  const card = clusterCard(page, 'lab');
  await expect(statusOf(card)).toHaveText('Healthy');
  await expect(card).not.toContainText(/Partial|Stale/);

  // Each is worse or older than the last, so it becomes the top incident. The page is never reloaded.
  const csr = await leaveCsrPending(lab);
  await expect(statusOf(card)).toHaveText(/Warning|Critical/);
  await expect(card).toContainText('worker-1');
  const lease = await expireLeaderLease(lab);
  await expect(card).toContainText(lease.name);
  const csv = await failCsv(lab);
  await expect(card).toContainText('etcd-operator');
  await expect(statusOf(card)).toHaveText('Critical');
  await expect(card).toContainText('2 more incidents');

  const names = ['worker-1', 'etcd-operator', lease.name];
  await test.step('the cluster page has the incidents and the objects', async () => {
    await card.getByRole('link', { name: 'lab', exact: true }).click();
    for (const name of names)
      await expect(incidentPanel(page, name)).toBeVisible();
    await expect(incidentPanel(page, 'etcd-operator')).toContainText(
      'field is immutable',
    );
    await expect(
      page.getByRole('table', { name: 'Operators (CSVs)' }),
    ).toContainText('Failed');
    await expect(
      page.getByRole('table', { name: 'Certificate requests (CSRs)' }),
    ).toContainText(csr.name);
    await expect(page.getByRole('table', { name: 'Leases' })).toContainText(
      lease.name,
    );
  });

  await test.step("the runbook's commands name this cluster and this operator", async () => {
    await runbookLink(incidentPanel(page, 'etcd-operator')).click();
    await expect(page).toHaveURL(/\/cluster-health\/runbooks\/csv-failed/);
    await expect(
      page.locator('pre', { hasText: csv.name }).first(),
    ).toContainText('--context lab');
  });

  await test.step('the catalog entity shows the same', async () => {
    await page.goto('/catalog/default/resource/lab');
    await expect(statusOf(card)).toHaveText('Critical');
    await runbookLink(card).click();
    await expect(page.locator('pre').first()).toContainText('--context lab');
    await page.goBack();
    await healthTab(page).click();
    for (const name of names)
      await expect(incidentPanel(page, name)).toBeVisible();
  });

  await Promise.all([csr, csv, lease].map(fault => fault.repair()));
  await expect(statusOf(card)).toHaveText('Healthy');
  await page.getByRole('link', { name: 'Cluster health' }).click();
  await expect(page).toHaveURL(/\/cluster-health$/);
  await expect(statusOf(card)).toHaveText('Healthy');
});

test('a wrong token and a reader without rights each give unknown, with the reason', async ({
  page,
}) => {
  const reasons = {
    'wrong-token': /401|credentials/,
    'no-rights': /forbidden|may not|not allowed/i,
  };
  for (const [name, reason] of Object.entries(reasons)) {
    await expect(clusterCard(page, name)).toContainText(reason);
    await expect(statusOf(clusterCard(page, name))).toHaveText('Unknown');
  }
});

test('a cluster without OLM is healthy, but unknown with the reason while its API server is stopped', async ({
  page,
  site,
}) => {
  const card = clusterCard(page, 'without-olm');
  await expect(statusOf(card)).toHaveText('Healthy');
  await expect(card).not.toContainText('Partial');

  await site.plainLab.stopApiServer();
  await expect(statusOf(card)).toHaveText('Unknown');
  await expect(card).toContainText(/refused/i);
  await expect(card).toContainText('Stale');
  await expect(statusOf(clusterCard(page, 'lab'))).toHaveText('Healthy');

  await site.plainLab.startApiServer();
  await expect(statusOf(card)).toHaveText('Healthy');
});
