import { startPlugin } from '../__testUtils__/startPlugin';
import { coreServices } from '@backstage/backend-plugin-api';
import { startTestBackend } from '@backstage/backend-test-utils';
import { searchIndexRegistryExtensionPoint } from '@backstage/plugin-search-backend-node/alpha';
import { serviceOf } from '../__testUtils__/onCall';
import { diagnosis } from '../__testUtils__/verdicts';
import { searchModuleClusterHealth } from './searchModuleClusterHealth';

it('indexes clusters and all open incidents under their cluster, and runbooks, without details', async () => {
  const plugin = await startPlugin({
    clusters: [{ name: 'eks/a', title: 'Payments', owner: 'sre' }],
  });
  const factories = [];
  const search = await startTestBackend({
    extensionPoints: [
      [
        searchIndexRegistryExtensionPoint,
        { addCollator: ({ factory }) => factories.push(factory) },
      ],
    ],
    features: [
      searchModuleClusterHealth,
      serviceOf(coreServices.discovery, {
        getBaseUrl: async id => `http://127.0.0.1:${plugin.port}/api/${id}`,
      }),
    ],
  });
  const collate = async factory => (await factory.getCollator()).toArray();
  const [fleet, runbooks] = factories;
  expect(factories.map(each => each.visibilityPermission.name)).toEqual(
    Array(2).fill('cluster-health.summary.read'),
  );

  await plugin.report(
    'eks/a',
    [...'vwxyz'].map(name => diagnosis(name, { explanation: 'a-detail' })),
  );
  const documents = await collate(fleet);
  const { id } = (await plugin.cluster('eks/a')).incidents[4];
  expect(documents.map(each => each.authorization)).toEqual(
    Array(6).fill({ resourceRef: 'eks/a' }),
  );
  expect(documents[0]).toMatchObject({
    title: 'Payments',
    text: 'Kubernetes cluster eks/a, owned by sre',
    location: '/cluster-health/clusters/eks%2Fa',
  });
  expect(documents.map(each => each.location)).toContain(
    `/cluster-health/incidents/${id}`,
  );
  expect(JSON.stringify(documents)).not.toContain('a-detail');

  await plugin.report('eks/a');
  expect(await collate(fleet)).toEqual([documents[0]]);

  const all = await collate(runbooks);
  expect(all.filter(each => /```|##|---/.test(each.text))).toEqual([]);
  const runbook = all.find(
    each => each.location === '/cluster-health/runbooks/leader-lease-expired',
  );
  expect(runbook.text).toMatch(/lease/);
  expect(runbook.text).not.toMatch(/--context/);

  // An index is replaced only by a whole one.
  await plugin.stop();
  await expect(collate(fleet)).rejects.toThrow();
  await search.stop();
});
