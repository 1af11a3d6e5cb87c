import { expect, test } from '@playwright/test';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { enterAsGuest } from './browser';
import { clusterCard, incidentPanel, statusOf } from './screens';
import { startDevCommand } from './startDevCommand';

/** Fails if a server holds the port on that address, or on all addresses. */
async function canListen(port, host) {
  const server = createServer().listen(Number(port), host);
  return once(server, 'listening').then(
    () => Boolean(server.close()),
    () => false,
  );
}

test('./dev start shows the example fleet, on loopback only, and stops when told to', async ({
  page,
}) => {
  const { server, port, address } = await startDevCommand('start');
  await enterAsGuest(page, address);
  await expect(
    page.getByRole('region').filter({ hasText: 'Critical' }).first(),
  ).toContainText('Example');
  await expect(
    page.getByRole('region').filter({ hasText: 'Healthy' }).last(),
  ).toContainText('Example');
  // Only Linux has further loopback addresses to try.
  if (process.platform === 'linux')
    expect(await canListen(port, '127.0.0.2')).toBe(true);

  await server.stop();
  await expect.poll(() => canListen(port, '127.0.0.1')).toBe(true);
});

test('./dev lab shows its faults, and leaves nothing behind', async ({
  page,
}) => {
  const { server, port, address } = await startDevCommand('lab');
  await enterAsGuest(page, address);
  const card = clusterCard(page, 'lab');
  await expect(statusOf(card)).toHaveText('Critical');
  await card.getByRole('link', { name: 'lab', exact: true }).click();
  for (const name of [
    'metrics-operator',
    'worker-1',
    'kube-scheduler',
    'image-policy',
  ]) {
    await expect(incidentPanel(page, name)).toBeVisible();
  }

  const [, kubeconfig] = /KUBECONFIG=(\S+)/.exec(server.output);
  const [, apiPort] = /127\.0\.0\.1:(\d+)/.exec(
    readFileSync(kubeconfig, 'utf8'),
  );
  await server.stop();
  for (const each of [port, apiPort])
    await expect.poll(() => canListen(each, '127.0.0.1')).toBe(true);
  await expect.poll(() => existsSync(kubeconfig)).toBe(false);
});
