import { startPlugin } from '../__testUtils__/startPlugin';
import { ConfigReader } from '@backstage/config';
import { diagnosis } from '../__testUtils__/verdicts';
import { readResourceChecks } from './readSettings';

const rule = {
  id: 'vault',
  apiVersion: 'example.com/v1',
  kind: 'Vault',
  condition: 'Ready',
};
const read = changes =>
  readResourceChecks(
    new ConfigReader({
      clusterHealth: { resourceChecks: [{ ...rule, ...changes }] },
    }),
  );

it("takes YAML's bare True for the status", () => {
  expect(read({ status: true })).toMatchObject([{ status: 'True' }]);
});

it('refuses a kind of the core group by the name of its key', () => {
  expect(() => read({ apiVersion: 'v1', kind: 'Secret' })).toThrow(
    'clusterHealth.resourceChecks[0].apiVersion',
  );
});

it.each(['Vault', 'csr-pending', 'cluster-unreadable'])(
  'refuses the id %s by the name of its key',
  async id => {
    const settings = { resourceChecks: [{ ...rule, id }] };
    await expect(
      startPlugin({ settings }).then(plugin => plugin.stop()),
    ).rejects.toThrow("'clusterHealth.resourceChecks[0].id'");
  },
);

it('runs on every cluster, with its runbook, and can be tuned for one', async () => {
  const plugin = await startPlugin({
    settings: {
      resourceChecks: [{ ...rule, runbookUrl: 'https://wiki.test/vault' }],
    },
    clusters: [{ name: 'a', checks: { vault: { graceSeconds: 5 } } }],
  });
  try {
    expect((await plugin.watchOf('a')).options).toMatchObject({
      extraChecks: [{ id: 'vault', graceSeconds: 900 }],
      checks: { vault: { graceSeconds: 5 } },
    });
    await plugin.report('a', [
      diagnosis('main', { check: 'vault', runbookId: 'vault' }),
    ]);

    expect((await plugin.cluster('a')).incidents[0].runbook.url).toBe(
      'https://wiki.test/vault',
    );
    expect((await plugin.read('/runbooks/vault')).title).toBe(
      'Vault reports Ready=False',
    );
  } finally {
    await plugin.stop();
  }
});
