import { readSettings } from '@cluster-health/engine';
import { startPlugin } from '../__testUtils__/startPlugin';
import { diagnosis } from '../__testUtils__/verdicts';

const rule = {
  id: 'vault',
  apiVersion: 'example.com/v1',
  kind: 'Vault',
  condition: 'Ready',
};
const read = changes =>
  readSettings({ resourceChecks: [{ ...rule, ...changes }] }).resourceChecks;

it("takes YAML's bare True for the status", () => {
  expect(read({ status: true })).toMatchObject([{ status: 'True' }]);
});

it('refuses a kind of the core group by the name of its key', () => {
  expect(() => read({ apiVersion: 'v1', kind: 'Secret' })).toThrow(
    'clusterHealth.resourceChecks[0].apiVersion',
  );
});

it.each(['Vault', 'cluster-unreadable'])(
  'refuses the id %s by the name of its key',
  async id => {
    const settings = { resourceChecks: [{ ...rule, id }] };
    await expect(
      startPlugin({ settings }).then(plugin => plugin.stop()),
    ).rejects.toThrow("'clusterHealth.resourceChecks[0].id'");
  },
);

it('keeps its id and runbook when a built-in check has the same', async () => {
  const plugin = await startPlugin({
    settings: { resourceChecks: [{ ...rule, id: 'csr-pending' }] },
  });
  try {
    const titleOf = async id => (await plugin.read(`/runbooks/${id}`)).title;
    expect(await titleOf('csr-pending')).toBe('Vault reports Ready=False');
    expect(await titleOf('builtin_csr-pending')).toMatch(/certificate|CSR/i);
  } finally {
    await plugin.stop();
  }
});

it('runs on an upload', async () => {
  const plugin = await startPlugin({ settings: { resourceChecks: [rule] } });
  const { apiVersion, kind } = rule;
  const status = { conditions: [{ type: 'Ready', status: 'False' }] };
  try {
    const { body } = await plugin
      .call('post', '/diagnose?name=vault.json')
      .type('application/octet-stream')
      .send(
        JSON.stringify({ apiVersion, kind, metadata: { name: 'a' }, status }),
      );
    expect(body.cluster.incidents).toMatchObject([
      { check: 'vault', cause: { kind, name: 'a' } },
    ]);
  } finally {
    await plugin.stop();
  }
});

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
