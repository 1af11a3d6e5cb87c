import { expect } from '@playwright/test';
import { enterAsGuest } from './browser';
import { test } from './examplesTest';

test("the home page shows the user's own clusters and services, and search finds a cluster, its incidents and runbooks", async ({
  page,
}) => {
  await enterAsGuest(page, '/cluster-health');
  await expect(page.getByText('The database is in memory')).toBeVisible();

  await page.getByRole('link', { name: 'Home', exact: true }).last().click();
  const clusters = page.getByRole('list', { name: 'Your clusters' });
  await expect(clusters).toContainText(/prod-central.*Critical/, {
    timeout: 60_000,
  });
  await expect(clusters).not.toContainText('edge-lab');
  await expect(page.getByRole('list', { name: 'Your services' })).toContainText(
    'Affected',
  );

  const found = (section: string) =>
    page.locator(`a[href^="/cluster-health/${section}/"]`).first();
  await expect(async () => {
    await page.goto('/search?query=prod-central');
    await expect(found('incidents')).toBeVisible({ timeout: 10_000 });
  }).toPass({ timeout: 120_000 });
  await expect(found('clusters')).toBeVisible();

  await page.goto('/search?query=webhook');
  await found('runbooks').click();
  await expect(page.getByRole('heading', { name: 'Confirm' })).toBeVisible();
});
