import { repoRoot } from '@cluster-health/scripts';
import { expect } from '@playwright/test';
import { join } from 'node:path';
import { enterAsGuest } from './browser';
import { test } from './examplesTest';
import { clusterCard, runbookLink } from './screens';

test('the fleet says what each cluster is, which can be upgraded, and what ends first', async ({
  page,
}) => {
  const cards = page.getByRole('heading', { level: 3 });
  await enterAsGuest(page, '/cluster-health');
  await expect(clusterCard(page, 'prod-central')).toContainText(
    'OpenShift 4.18.3 · Kubernetes v1.31.6 · 2 of 3 nodes ready',
  );
  await page.getByLabel('Distribution').selectOption('EKS');
  await page.getByLabel('Version').selectOption('1.31');
  await expect(cards).toHaveText(['prod-west']);

  await page.getByRole('link', { name: 'Expiries' }).click();
  const expiries = page
    .getByRole('list', { name: 'Expiries' })
    .getByRole('listitem');
  await page.getByLabel('Ends within').selectOption('7');
  await expect(expiries).toHaveText([
    /^edge-factory.*Overdue.*Ends in 3 days/,
    /^edge-factory.*Certificate telemetry.*Overdue.*Ends in 5 days/,
    /^prod-east.*Ends in 6 days/,
  ]);

  await page.getByRole('link', { name: 'Upgrades' }).click();
  await page.getByRole('button', { name: /Ready$/ }).click();
  await expect(cards).toHaveText(['prod-east']);
  await page.getByRole('button', { name: /Blocked$/ }).click();
  await runbookLink(
    page.getByRole('listitem').filter({ hasText: 'orders-primary' }),
  ).click();
  await expect(
    page.locator('pre').filter({ hasText: 'orders-primary' }).first(),
  ).toContainText('prod-west');
});

test('a dump has an outlook too', async ({ page }, info) => {
  await enterAsGuest(page, '/cluster-health/diagnose');
  await page
    .getByLabel('Drop a file here')
    .setInputFiles(join(repoRoot, 'examples/clusters/prod-west.yaml'));
  await expect(
    page.getByRole('region', { name: 'Upgrade to 1.32' }),
  ).toContainText('databases/orders-primary');
  // As of the capture, however long ago that was.
  const expiries = page.getByRole('list', { name: 'Expiries' });
  await expect(expiries).toContainText(/own tokenEnds Mar 1[45]/);
  await expiries.scrollIntoViewIfNeeded();
  await page.screenshot({ path: info.outputPath('diagnosis.png') });
});
