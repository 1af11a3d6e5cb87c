import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { enterAsGuest } from './browser';
import { test } from './examplesTest';
import { clusterCard, healthTab, runbookLink } from './screens';
import { webhookFailureLog } from './webhookFailureLog';

/** Opens each screen in turn, and yields its name and something that shows it has loaded. */
async function* screens(page) {
  const role = (kind, name) =>
    page.getByRole(kind, { name, exact: true }).first();
  const open = name =>
    page
      .getByRole('navigation', { name: 'Cluster health' })
      .getByRole('link', { name })
      .click();
  const card = clusterCard(page, 'prod-central');

  await enterAsGuest(page, '/cluster-health');
  yield ['cards', runbookLink(card)];
  await role('button', 'Table').click();
  yield ['table', page.getByRole('table')];
  await role('link', 'prod-central').click();
  yield ['cluster', role('table', 'Leases')];
  await role('list', 'Expiries').scrollIntoViewIfNeeded();
  yield ['cluster outlook', role('region', 'Upgrade to 4.19')];
  await role('searchbox', 'Search objects').fill('worker');
  await role('table', 'Leases').scrollIntoViewIfNeeded();
  yield ['object search', page.getByText('None matches the search.').first()];
  await role('button', 'Silence').click();
  await page.getByRole('textbox', { name: /Comment/ }).fill('Planned work');
  yield ['silence dialog', page.getByRole('dialog')];
  await page
    .getByRole('dialog')
    .getByRole('button', { name: 'Silence' })
    .click();
  await page.locator('a[href*="/incidents/"]').first().click();
  yield ['incident', role('region', 'Changes')];
  await role('link', 'Runbook').click();
  yield ['runbook', page.locator('pre').first()];

  await open('Fleet faults');
  yield ['fleet faults', role('link', 'prod-central')];
  await open('History');
  await role('combobox', 'Period').selectOption('dates');
  yield ['history', role('table', 'Incident history')];
  await open('Operators');
  yield ['operators', page.getByRole('table')];
  await open('Upgrades');
  yield ['upgrades', page.getByText('databases/orders-primary').first()];
  await open('Expiries');
  yield ['expiries', role('list', 'Expiries')];
  await open('Runbooks');
  yield ['runbooks', page.locator('a[href*="/runbooks/"]').first()];
  await open('Silences');
  yield ['silences', role('button', 'End silence')];
  await role('button', 'End silence').click();
  await role('button', 'New silence').click();
  yield ['new silence', page.getByRole('dialog')];
  await role('button', 'Cancel').click();
  await open('Diagnose');
  await page
    .getByRole('textbox', { name: /paste a log/ })
    .fill(webhookFailureLog());
  yield ['diagnose', role('button', 'Diagnose')];
  await role('button', 'Diagnose').click();
  yield ['diagnosis', role('link', 'Runbook')];

  await page.goto('/cluster-health/clusters/absent');
  yield ['missing cluster', page.getByText('No cluster that you may see')];
  await page.goto('/catalog/default/resource/prod-central');
  yield ['entity card', runbookLink(card)];
  await healthTab(page).click();
  yield ['cluster tab', role('table', 'Leases')];
  await page.goto('/catalog/default/component/checkout/health');
  yield [
    'component tab',
    page.getByText(/platform incidents? affects? this/).first(),
  ];
}

for (const colorScheme of ['light', 'dark']) {
  test.describe(`${colorScheme} theme`, () => {
    test.use({ colorScheme });

    test('no screen has a serious accessibility violation', async ({
      page,
    }, info) => {
      const serious = [];
      for await (const [screen, landmark] of screens(page)) {
        await expect(landmark, screen).toBeVisible();
        await expect(page.locator('body')).toHaveAttribute(
          'data-theme-mode',
          colorScheme,
        );
        // Colours are measured, so nothing may still be fading in.
        await page.screenshot({
          path: info.outputPath(`${screen}.png`),
          animations: 'disabled',
        });
        const { violations } = await new AxeBuilder({ page })
          .setLegacyMode()
          .options({ resultTypes: ['violations'] })
          .analyze();
        for (const { id, impact, nodes } of violations) {
          if (['serious', 'critical'].includes(impact))
            serious.push(
              `${screen}: ${id}: ${nodes.length} such as ${nodes[0].html} ${nodes[0].failureSummary}`,
            );
        }
      }
      expect(serious).toEqual([]);
    });
  });
}

test.describe('a phone', () => {
  test.use({ viewport: { width: 360, height: 740 } });

  test('no screen is wider than it', async ({ page }, info) => {
    for await (const [screen, landmark] of screens(page)) {
      await expect(landmark, screen).toBeVisible();
      await page.screenshot({
        path: info.outputPath(`${screen}.png`),
        animations: 'disabled',
      });
      // A table scrolls within its group. Anything else would be cut off.
      const cutOff = await page
        .locator(
          ':is(section, [role=dialog], [role=status]) :not([role=group] *)',
        )
        .evaluateAll(elements =>
          elements
            .filter(each => each.getBoundingClientRect().right > 360)
            .map(each => each.outerHTML.slice(0, 200)),
        );
      expect.soft(cutOff, screen).toEqual([]);
      const width = await page.evaluate(
        () => document.documentElement.scrollWidth,
      );
      expect.soft(width, screen).toBeLessThanOrEqual(360);
    }
  });
});

test('the keyboard alone leads from the fleet to a runbook', async ({
  page,
}) => {
  const activate = async target => {
    await expect(target).toBeVisible();
    const isFocused = () =>
      target.evaluate(each => each === document.activeElement);
    for (let tabs = 0; tabs < 60 && !(await isFocused()); tabs++)
      await page.keyboard.press('Tab');
    expect(await isFocused()).toBe(true);
    await page.keyboard.press('Enter');
  };
  const card = clusterCard(page, 'prod-central');

  await enterAsGuest(page, '/cluster-health');
  await activate(page.getByRole('button', { name: /Critical$/ }));
  await expect(page).toHaveURL(/status=critical/);
  await activate(card.locator('a[href*="/incidents/"]'));
  await expect(page.getByRole('region', { name: 'Changes' })).toBeVisible();
  await activate(page.getByRole('link', { name: 'Runbook', exact: true }));
  await expect(page.locator('pre').first()).toBeVisible();
});
