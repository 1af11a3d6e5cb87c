import { expect } from '@playwright/test';
import { enterAsGuest } from './browser';
import { test } from './examplesTest';
import { clusterCard, runbookLink } from './screens';

test.use({ viewport: { width: 360, height: 740 } });

/** The focused element, if it is on the plugin's page. */
const focused = page => page.locator('article :focus');

test('Back returns to the card that was opened', async ({ page }) => {
  await enterAsGuest(page, '/cluster-health');
  const link = clusterCard(page, 'prod-west').getByRole('link').first();
  await link.press('Enter');
  const heading = page.getByRole('heading', { name: 'prod-west', level: 2 });
  await expect(heading).toBeFocused();
  await expect(heading).toBeInViewport();
  await page.goBack();
  await expect(link).toBeFocused();
  await expect(link).toBeInViewport();
});

test('the bottom bar never covers what has focus', async ({ page }) => {
  await enterAsGuest(page, '/cluster-health');
  await runbookLink(clusterCard(page, 'prod-central')).waitFor();
  const bar = await page.getByTestId('mobile-sidebar-root').boundingBox();
  const stops = page.locator('article :is(a, button, input, select)');
  await stops.first().focus();
  for (let left = (await stops.count()) - 1; left > 0; left--) {
    await page.keyboard.press('Tab');
    const { y, height } = await focused(page).boundingBox();
    expect(y + height).toBeLessThanOrEqual(bar.y);
  }
});

test('focus stays on the page when its button goes, after a dialog or without one', async ({
  page,
}) => {
  const button = name => page.getByRole('button', { name, exact: true });
  await enterAsGuest(page, '/cluster-health?q=no-such-cluster');
  await button('Clear filters').press('Enter');
  await expect(button('Clear filters')).toHaveCount(0);
  await expect(focused(page)).toHaveCount(1);

  await page.goto('/cluster-health/clusters/staging');
  await button('Silence').first().press('Enter');
  const before = await page
    .locator('[id^=incident-] button', { hasText: /^Silence$/ })
    .count();
  await page.getByRole('textbox', { name: /Comment/ }).fill('Planned work');
  await page.keyboard.press('Enter');
  await expect(button('Silence')).toHaveCount(before - 1);
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect(page.locator('[id^=incident-] :focus')).toHaveCount(1);

  await page.getByRole('link', { name: 'Silences', exact: true }).click();
  await button('End silence').press('Enter');
  await expect(button('End silence')).toHaveCount(0);
  await expect(focused(page)).toHaveCount(1);
});

test('a command that wraps stays apart from the next', async ({ page }) => {
  const long = `kubectl get pods${' --selector a=b'.repeat(6)}`;
  await page.route('**/api/cluster-health/runbooks/two', route =>
    route.fulfill({
      json: { title: 'Two', markdown: `~~~\n${long}\n${long}\n~~~` },
    }),
  );
  await enterAsGuest(page, '/cluster-health/runbooks/two');
  const starts = await page.locator('pre').evaluate(pre =>
    [...pre.children].map(command => {
      const range = document.createRange();
      range.selectNodeContents(command);
      return [...range.getClientRects()].map(line => line.left);
    }),
  );
  expect(starts).toHaveLength(2);
  for (const [first, ...wrapped] of starts)
    expect(Math.min(...wrapped)).toBeGreaterThan(first + 10);
  expect(starts[0].length).toBeGreaterThan(2);

  await page.locator('pre').selectText();
  expect(await page.evaluate(() => String(getSelection()))).toBe(
    `${long}\n${long}`,
  );
});
