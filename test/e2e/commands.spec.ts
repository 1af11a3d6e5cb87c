import { freePort } from '@cluster-health/scripts';
import { expect, test } from '@playwright/test';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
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

test('./dev start --kubeconfig keeps its silences over a restart', async ({
  request,
}, info) => {
  const kubeconfig = info.outputPath('kubeconfig');
  // Nothing listens there: a cluster that cannot be reached can be silenced too.
  const server = `https://127.0.0.1:${await freePort()}`;
  writeFileSync(
    kubeconfig,
    JSON.stringify({
      clusters: [{ name: 'a', cluster: { server } }],
      users: [{ name: 'a', user: { token: 'a' } }],
      contexts: [{ name: 'a', context: { cluster: 'a', user: 'a' } }],
    }),
  );
  async function callOnce(options) {
    const portal = await startDevCommand('start', '--kubeconfig', kubeconfig);
    try {
      const api = `http://127.0.0.1:${portal.port}/api`;
      const guest = await (
        await request.get(`${api}/auth/guest/refresh`)
      ).json();
      const answer = await request.fetch(`${api}/cluster-health/silences`, {
        headers: { authorization: `Bearer ${guest.backstageIdentity.token}` },
        failOnStatusCode: true,
        ...options,
      });
      const [, folder] = /kept in (.+)/.exec(portal.server.log);
      return { body: await answer.json(), folder };
    } finally {
      await portal.server.stop();
    }
  }

  const until = new Date(Date.now() + 3_600_000).toISOString();
  const made = await callOnce({
    method: 'POST',
    data: { matchers: { cluster: 'a' }, comment: 'Moving', until },
  });
  const listed = await callOnce({});
  rmSync(made.folder, { recursive: true });
  expect(listed.body.silences).toMatchObject([
    { id: made.body.id, comment: 'Moving' },
  ]);
});

test('./dev lab shows its faults, and leaves nothing behind', async ({
  page,
}) => {
  const { server, port, address } = await startDevCommand('lab');
  await enterAsGuest(page, address);
  const card = clusterCard(page, 'lab');
  await expect(statusOf(card)).toHaveText('Critical');
  for (const [words, count] of [
    ['no-such-word', 0],
    ['webhook', 1],
  ]) {
    await page.getByRole('searchbox').fill(words);
    await expect(card).toHaveCount(count);
  }
  await card.getByRole('link', { name: 'lab', exact: true }).click();
  for (const name of [
    'metrics-operator',
    'worker-1',
    'kube-scheduler',
    'image-policy',
  ]) {
    await expect(incidentPanel(page, name)).toBeVisible();
  }

  const [, kubeconfig] = /KUBECONFIG=(\S+)/.exec(server.log);
  const [, apiPort] = /127\.0\.0\.1:(\d+)/.exec(
    readFileSync(kubeconfig, 'utf8'),
  );
  await server.stop();
  for (const each of [port, apiPort])
    await expect.poll(() => canListen(each, '127.0.0.1')).toBe(true);
  await expect.poll(() => existsSync(kubeconfig)).toBe(false);
});
