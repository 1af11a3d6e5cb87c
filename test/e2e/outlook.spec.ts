import { expect } from '@playwright/test';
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
    /^staging.*Expired.*3 days ago/,
    /^prod-east.*Ends in 5 days/,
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
