import { run } from '@cluster-health/scripts';
import { expect } from '@playwright/test';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { csvObject } from '../lab';
import { enterAsGuest } from './browser';
import { test } from './labTest';
import { webhookFailureLog } from './webhookFailureLog';
import { incidentPanel, runbookLink } from './screens';

test.beforeEach(({ page }) => enterAsGuest(page, '/cluster-health/diagnose'));

test('an uploaded bundle leads to its runbook, and can be copied as Markdown', async ({
  page,
}, info) => {
  const csv = csvObject({ namespace: 'storage', name: 'backup-operator' }, [
    [
      'Failed',
      'InstallComponentFailed',
      'install strategy failed: spec.selector: field is immutable',
      7200,
    ],
  ]);
  const files = {
    timestamp: `${new Date().toISOString()}\n`,
    'image/namespaces/storage/operators.coreos.com/clusterserviceversions/backup-operator.v1.0.0.yaml':
      JSON.stringify(csv),
  };
  for (const [name, content] of Object.entries(files)) {
    const path = info.outputPath('must-gather', name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  }
  await run(['tar', 'czf', 'must-gather.tar.gz', 'must-gather'], {
    cwd: info.outputDir,
  });

  await page
    .getByLabel('Drop a file here, or choose one')
    .setInputFiles(info.outputPath('must-gather.tar.gz'));
  const incident = incidentPanel(page, 'backup-operator');
  await expect(incident).toContainText('field is immutable');

  await runbookLink(incident).click();
  await expect(page).toHaveURL(/\/runbooks\/csv-failed/);
  await expect(
    page.locator('pre', { hasText: 'backup-operator.v1.0.0' }).first(),
  ).toContainText('storage');

  await page.goBack();
  await page.getByRole('button', { name: 'Copy as Markdown' }).click();
  expect(
    await page.evaluate(() => window.navigator.clipboard.readText()),
  ).toMatch(/^#+ .*backup-operator/m);
});

test('a pasted log leads to its runbook', async ({ page }) => {
  await page
    .getByRole('textbox', { name: /paste a log/ })
    .fill(webhookFailureLog());
  await page.getByRole('button', { name: 'Diagnose', exact: true }).click();
  const incident = incidentPanel(page, 'quota.example.com');
  await expect(incident.getByRole('list', { name: 'Evidence' })).toContainText(
    'connection refused',
  );

  await runbookLink(incident).click();
  await expect(page).toHaveURL(/\/runbooks\/log-webhook-failing/);
  await expect(page.locator('pre').first()).toContainText('kubectl');
});

test('a pasted table is judged', async ({ page }) => {
  await page
    .getByRole('textbox', { name: /paste a log/ })
    .fill(
      'NAMESPACE     NAME      READY   STATUS             RESTARTS   AGE\nkube-system   agent-0   0/1     CrashLoopBackOff   42         3d\n',
    );
  await page.getByRole('button', { name: 'Diagnose', exact: true }).click();
  await expect(incidentPanel(page, 'agent-0')).toContainText(
    'CrashLoopBackOff',
  );
  await expect(page.getByText('Healthy', { exact: true })).toHaveCount(0);
});

test('two files make two clusters, whose report outlasts a reload and a change of theme', async ({
  page,
}) => {
  await page.getByLabel('Drop a file here').setInputFiles([
    {
      name: 'api.log',
      mimeType: 'text/plain',
      buffer: Buffer.from(webhookFailureLog()),
    },
    { name: 'empty.txt', mimeType: 'text/plain', buffer: Buffer.alloc(0) },
  ]);
  const incident = incidentPanel(page, 'quota.example.com');
  await expect(incident).toBeVisible();
  const unreadable = page.getByRole('region', { name: 'empty.txt' });
  await expect(unreadable).toContainText(/Unknown.*empty/);
  await expect(unreadable).not.toContainText(/Stale|Never observed/);

  await page.reload();
  await expect(incident).toBeVisible();
  await page.getByRole('link', { name: 'Settings' }).click();
  await page.getByRole('button', { name: 'Dark', exact: true }).click();
  await page.goBack();
  await expect(incident).toBeVisible();
});
