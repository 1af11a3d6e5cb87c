import { startPlugin } from '../__testUtils__/startPlugin';
import { coreServices } from '@backstage/backend-plugin-api';
import { mockServices, startTestBackend } from '@backstage/backend-test-utils';
import { FieldFormatEntityPolicy } from '@backstage/catalog-model';
import { catalogProcessingExtensionPoint } from '@backstage/plugin-catalog-node';
import { MARKUP, serviceOf } from '../__testUtils__/onCall';
import { catalogModuleClusterHealth } from './catalogModuleClusterHealth';

it('registers each cluster under a valid name of its own, and keeps them while the plugin is down', async () => {
  const clusters = [
    { name: 'prod', owner: 'sre' },
    ...['PROD', 'Stage', 'arn:aws:eks/a', 'arn:aws:eks:a', MARKUP, '集群'].map(
      name => ({ name }),
    ),
    { name: 'has-its-own', entityRef: 'own' },
  ];
  const plugin = await startPlugin({ clusters });
  const applyMutation = jest.fn();
  let provider;
  let refresh;
  const catalog = await startTestBackend({
    extensionPoints: [
      [
        catalogProcessingExtensionPoint,
        { addEntityProvider: added => (provider = added) },
      ],
    ],
    features: [
      catalogModuleClusterHealth,
      mockServices.rootConfig.factory({
        data: {
          clusterHealth: { clusters, entityProvider: { owner: 'platform' } },
        },
      }),
      serviceOf(coreServices.discovery, {
        getBaseUrl: async id => `http://127.0.0.1:${plugin.port}/api/${id}`,
      }),
      serviceOf(coreServices.scheduler, {
        createScheduledTaskRunner: () => ({
          run: async ({ fn }) => (refresh = fn),
        }),
      }),
    ],
  });
  await provider.connect({ applyMutation });
  await refresh();
  await plugin.stop();
  await expect(refresh()).rejects.toThrow();
  await catalog.stop();

  expect(applyMutation).toHaveBeenCalledTimes(1);
  const entities = applyMutation.mock.calls[0][0].entities.map(
    each => each.entity,
  );
  for (const each of entities)
    await new FieldFormatEntityPolicy().enforce(each);
  const byCluster = Object.fromEntries(
    entities.map(each => [
      each.metadata.annotations['cluster-health.io/clusters'],
      each,
    ]),
  );
  expect(new Set(entities.map(each => each.metadata.name)).size).toBe(7);
  expect(byCluster.prod).toMatchObject({
    metadata: { name: 'prod' },
    spec: { type: 'kubernetes-cluster', owner: 'sre' },
  });
  expect(byCluster.Stage).toMatchObject({
    metadata: { name: 'stage' },
    spec: { owner: 'platform' },
  });
  expect(JSON.stringify(entities)).not.toMatch(/api\.test|has-its-own/);
});
