import { run } from '@cluster-health/scripts';
import { expect } from '@playwright/test';
import { csvObject, installOperator } from '../lab';
import { enterAsGuest } from './browser';
import { ODD_CLUSTER_NAME } from './LabPortal';
import { test } from './labTest';
import {
  awaitNotification,
  clusterCard,
  incidentPanel,
  mute,
  runbookLink,
} from './screens';
import { webhookFailureLog } from './webhookFailureLog';

const MARKUP =
  '<img src=x onerror=alert(4)> [here](javascript:alert(5)) **bold** $(echo ran)';

let dialogs;
test.beforeEach(({ page }) => {
  dialogs = [];
  page.on('dialog', dialog => {
    dialogs.push(dialog.message());
    return dialog.dismiss();
  });
});

async function expectAsText(within, text) {
  await expect(within).toContainText(text);
  await expect(
    within.page().locator('img[src="x"], [onerror], a[href^="javascript" i]'),
  ).toHaveCount(0);
  expect(dialogs).toEqual([]);
}

test('names, messages and comments stay text in pages, notifications and copied commands', async ({
  page,
  site,
}, info) => {
  const operator = { namespace: 'operators', name: 'odd-operator' };
  await enterAsGuest(page, '/notifications');
  await installOperator(site.oddLab, operator);
  await site.oddLab.admin.apply(
    csvObject(operator, [['Failed', 'InstallComponentFailed', MARKUP, 1800]]),
  );
  await expectAsText(
    await awaitNotification(page, operator.name),
    ODD_CLUSTER_NAME,
  );

  await page.getByRole('link', { name: 'Cluster health' }).click();
  const card = clusterCard(page, ODD_CLUSTER_NAME);
  await expectAsText(card, operator.name);
  await card.getByRole('link', { name: ODD_CLUSTER_NAME }).click();
  const incident = incidentPanel(page, operator.name);
  await expectAsText(incident, MARKUP);
  await expectAsText(
    page.getByRole('table', { name: 'Operators (CSVs)' }),
    MARKUP,
  );
  await mute(incident, 'Silence', `Why: ${MARKUP}`);
  await expectAsText(incident, `Why: ${MARKUP}`);

  await runbookLink(incident).click();
  await expectAsText(page.getByRole('main').last(), ODD_CLUSTER_NAME);
  await page.getByRole('button', { name: 'Copy' }).first().click();
  const command = await page.evaluate(() =>
    window.navigator.clipboard.readText(),
  );
  // A real shell reads the command, with no programs at hand and a kubectl that prints its arguments.
  const script = `PATH=; kubectl() { printf '%s\\n' "$@" >&3; }; exec 3>&1\n${command}\ntrue`;
  const words = (
    await run(['bash', '-c', script], { cwd: info.project.testDir })
  ).split('\n');
  expect(words[words.indexOf('--context') + 1]).toBe(ODD_CLUSTER_NAME);
  expect(words).not.toContain('ran');

  await page.getByRole('link', { name: 'Silences', exact: true }).click();
  await expectAsText(
    page.getByRole('region', { name: 'Silences' }),
    `Why: ${MARKUP}`,
  );
  await site.oddLab.admin.apply(csvObject(operator));
});

test('a pasted log stays text', async ({ page }) => {
  await enterAsGuest(page, '/cluster-health/diagnose');
  await page
    .getByRole('textbox', { name: /paste a log/ })
    .fill(webhookFailureLog(MARKUP));
  await page.getByRole('button', { name: 'Diagnose', exact: true }).click();
  await expectAsText(incidentPanel(page, 'quota.example.com'), MARKUP);
});
