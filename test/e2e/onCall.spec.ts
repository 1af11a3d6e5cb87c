import { expect } from '@playwright/test';
import { failCsv } from '../lab';
import { enterAsGuest } from './browser';
import { test } from './labTest';
import {
  awaitNotification,
  clusterCard,
  healthTab,
  incidentPanel,
  mute,
  runbookLink,
} from './screens';

test('a fault reaches its owner, who follows it to the runbook, takes it, and sees it resolved', async ({
  page,
  site,
}) => {
  const openHealthTab = async component => {
    await page.goto(`/catalog/default/component/${component}`);
    await healthTab(page).click();
  };
  const incident = incidentPanel(page, 'postgres-operator');
  await enterAsGuest(page, '/notifications');

  const fault = await failCsv(site.lab, {
    namespace: 'databases',
    name: 'postgres-operator',
  });
  const notification = await awaitNotification(page, 'postgres-operator');
  // The link is absolute, as e-mail needs it, so a click would open another tab.
  const link = notification.getByRole('link').first();
  await page.goto(await link.getAttribute('href'));
  await expect(page).toHaveURL(/\/cluster-health\/incidents\//);
  const permanentLink = page.url();
  await expect(incident).toContainText('field is immutable');
  await expect(
    page.getByRole('region', { name: 'Affected entities' }),
  ).toContainText('billing');
  await expect(
    page.getByRole('region', { name: 'Affected entities' }),
  ).not.toContainText('storefront');

  await runbookLink(incident).click();
  await expect(
    page.locator('pre', { hasText: fault.name }).first(),
  ).toContainText('databases');
  await page.goBack();
  await mute(incident, 'Acknowledge', 'Rolling the operator back');
  await expect(incident).toContainText(
    /Acknowledged by guest.*Rolling the operator back/,
  );

  await expect(page.getByRole('region', { name: 'Changes' })).toContainText(
    /Acknowledged by guest.*Rolling the operator back/,
  );

  await test.step("the dependent Component's tab shows it, and an unrelated one's does not", async () => {
    await openHealthTab('billing');
    await expect(
      page.getByText('A platform incident affects this'),
    ).toBeVisible();
    // Its annotation asks for a `javascript:` runbook link, which must not be honoured.
    await expect(runbookLink(incident)).toHaveAttribute(
      'href',
      /^\/cluster-health\/runbooks\//,
    );
    await openHealthTab('storefront');
    await expect(
      page.getByText('No platform incident affects this'),
    ).toBeVisible();
    await expect(incident).toHaveCount(0);
  });

  await page.goto('/cluster-health/clusters/lab');
  await fault.repair();
  const timeline = page.getByRole('region', { name: 'Timeline' });
  await timeline
    .getByRole('listitem')
    .filter({ hasText: /Resolved.*postgres-operator/ })
    .getByRole('link')
    .click();
  await expect(page).toHaveURL(permanentLink);
  await expect(incident).toContainText('Resolved');

  await awaitNotification(page, 'postgres-operator', 'Resolved');
});

test('on a phone, a silence shows on the card, and the list says who ended it', async ({
  page,
}) => {
  await page.setViewportSize({ width: 360, height: 740 });
  const card = clusterCard(page, 'without-olm');
  const comment = 'Replacing the control plane, one node after another';
  const silence = page.getByRole('listitem').filter({ hasText: comment });
  await enterAsGuest(page, '/cluster-health/silences');
  await page.getByRole('button', { name: 'New silence' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Cluster').fill('without-olm');
  await dialog.getByLabel(/Comment/).fill(comment);
  await dialog.getByRole('button', { name: 'Silence' }).dblclick();
  await expect(silence).toHaveCount(1);

  await page.goto('/cluster-health?q=without-olm');
  await expect(card).toContainText('Silenced');
  await page.goBack();
  await expect(silence.locator('time').last()).toBeInViewport({ ratio: 1 });
  await silence.getByRole('button', { name: 'End silence' }).click();
  await expect(silence).toContainText('Ended by');
  await page.goForward();
  await expect(card).toBeVisible();
  await expect(card).not.toContainText('Silenced');
});
