import { startPlugin } from '../__testUtils__/startPlugin';
import { coreServices } from '@backstage/backend-plugin-api';
import { mockServices, startTestBackend } from '@backstage/backend-test-utils';
import { FieldFormatEntityPolicy } from '@backstage/catalog-model';
import { catalogProcessingExtensionPoint } from '@backstage/plugin-catalog-node';
import { MARKUP, serviceOf } from '../__testUtils__/onCall';
import { catalogModuleClusterHealth } from './catalogModuleClusterHealth';

it('registers each cluster under a valid name of its own, and keeps them through a wrong config edit and while the plugin is down', async () => {
  const clusters = [
    { name: 'prod', owner: 'sre' },
    ...['PROD', 'Stage', 'arn:aws:eks/a', 'arn:aws:eks:a', MARKUP, '集群'].map(
      name => ({ name }),
    ),
    { name: 'has-its-own', entityRef: 'own' },
  ];
  const plugin = await startPlugin({ clusters });
  const applyMutation = jest.fn();
  const configOf = (entries, rest) => ({
    data: {
      clusterHealth: {
        clusters: entries,
        entityProvider: { owner: 'platform' },
        ...rest,
      },
    },
  });
  const config = mockServices.rootConfig(configOf(clusters));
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
      serviceOf(coreServices.rootConfig, config),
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
  const edited = [{ name: 'prod', owner: 'newcomers' }];
  config.update(configOf(edited, { misspelt: true }));
  await refresh();
  config.update(configOf(edited));
  await refresh();
  await plugin.stop();
  await expect(refresh()).rejects.toThrow();
  await catalog.stop();

  expect(applyMutation).toHaveBeenCalledTimes(3);
  const [entities, afterWrongEdit, afterRightEdit] =
    applyMutation.mock.calls.map(([mutation]) =>
      mutation.entities.map(each => each.entity),
    );
  expect(afterWrongEdit).toEqual(entities);
  expect(afterRightEdit.map(each => each.spec.owner)).toContain(
    'group:default/newcomers',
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
    spec: { type: 'kubernetes-cluster', owner: 'group:default/sre' },
  });
  expect(byCluster.Stage).toMatchObject({
    metadata: { name: 'stage' },
    spec: { owner: 'group:default/platform' },
  });
  expect(JSON.stringify(entities)).not.toMatch(/api\.test|has-its-own/);
});
