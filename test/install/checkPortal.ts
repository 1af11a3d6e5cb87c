import type { JsonObject } from '@backstage/types';
import { run } from '@cluster-health/scripts';
import { chromium, expect as expectSoon, type Page } from '@playwright/test';
import { join } from 'node:path';
import { browserOptions, enterAsGuest } from '../e2e/browser';
import {
  awaitNotification,
  clusterCard,
  healthTab,
  runbookLink,
} from '../e2e/screens';
import type { Setting } from './Setting';
import { startProductionBuild } from './startProductionBuild';
import {
  type FrontendSystem,
  prepareStockApp,
  STOCK_APP_ENV,
} from './stockApp';

const expect = expectSoon.configure({ timeout: 120_000 });

/** Installs the plugin in a generated app, builds that for production, and looks at the lab through it. */
export async function checkPortal(
  folder: string,
  system: FrontendSystem,
  setting: Setting,
): Promise<void> {
  const guide = setting.guide.with(STOCK_APP_ENV);
  console.log('  (generating the app, and installing its dependencies)');
  await prepareStockApp(folder, system, guide.env);
  const config = system === 'new' ? await kubernetesPluginConfig(setting) : {};

  const steps = [
    'Point the portal at your registry',
    'Add the backend',
    'Add the frontend',
    ...(system === 'new'
      ? ['From the Kubernetes plugin', 'Get a first notification']
      : ['On the legacy frontend system', 'With a permanent token']),
    'Add the cluster to the catalog',
    'Build and look',
  ];
  for (const step of steps) await guide.follow(step, folder);

  const portal = await startProductionBuild(folder, config, guide.env);
  const browser = await chromium.launch(browserOptions);
  const page = await browser.newPage({ baseURL: portal.url });
  try {
    await lookAround(page, setting, folder);
    if (system === 'new') {
      await awaitNotification(page, 'drill: The cluster cannot be read');
      await awaitNotification(page, 'prod: ', setting.brokenCsv);
    }
  } catch (error) {
    await page.screenshot({ path: join(folder, 'failure.png') });
    console.error(
      `${portal.server.output}\nThe page is in ${join(folder, 'failure.png')}`,
    );
    throw error;
  } finally {
    await browser.close();
    await portal.stop();
  }
}

/** A portal whose Kubernetes plugin already knows the cluster, through an account with no rights yet. */
async function kubernetesPluginConfig({
  guide,
  lab,
}: Setting): Promise<JsonObject> {
  const kubectl = (...args: string[]) =>
    run(['kubectl', '-n', 'default', ...args], {
      cwd: lab.dir,
      env: guide.env,
    });
  await kubectl('create', 'serviceaccount', 'backstage');
  const { server: url, caData } = lab.connection();
  const serviceAccountToken = (
    await kubectl('create', 'token', 'backstage', '--duration', '24h')
  ).trim();
  const cluster = {
    name: 'prod',
    url,
    caData,
    authProvider: 'serviceAccount',
    serviceAccountToken,
  };
  return {
    kubernetes: {
      serviceLocatorMethod: { type: 'multiTenant' },
      clusterLocatorMethods: [{ type: 'config', clusters: [cluster] }],
    },
  };
}

async function lookAround(
  page: Page,
  { brokenCsv, dump }: Setting,
  folder: string,
): Promise<void> {
  const violations: string[] = [];
  page.on('console', message => {
    if (/Content Security Policy/.test(message.text()))
      violations.push(message.text());
  });
  page.setDefaultTimeout(120_000);
  await enterAsGuest(page, '/settings');

  await page.getByRole('link', { name: 'Cluster health' }).click();
  const card = clusterCard(page, 'prod');
  await expect(card).toContainText(brokenCsv);
  await page.screenshot({ path: join(folder, 'fleet.png') });
  await runbookLink(card).click();
  await expect(page.locator('pre').first()).toContainText('kubectl');

  // The catalog may still be reading its files.
  await expect(async () => {
    await page.goto('/catalog/default/resource/prod');
    await expectSoon(page.getByText(brokenCsv).first()).toBeVisible({
      timeout: 20_000,
    });
  }).toPass({ timeout: 180_000 });
  await page.screenshot({ path: join(folder, 'entity.png') });
  await healthTab(page).click();
  await expect(page.getByText('field is immutable').first()).toBeVisible();

  // An upload is read in a process of its own, which must have been packed too.
  await page.goto('/cluster-health/diagnose');
  await page.locator('input[type=file]').setInputFiles(dump);
  await expect(page.getByText(brokenCsv).first()).toBeVisible();
  expect(violations).toEqual([]);
}
