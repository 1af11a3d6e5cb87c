import { createBackendModule } from '@backstage/backend-plugin-api';
import { mockServices } from '@backstage/backend-test-utils';
import { clusterHealthExtensionPoint } from '@cluster-health/backstage-plugin-cluster-health-node';
import { readSettings } from '@cluster-health/engine';
import { eventually } from './__testUtils__/eventually';
import { startPlugin } from './__testUtils__/startPlugin';
import { diagnosis } from './__testUtils__/verdicts';

it('serves an added notifier although the notifications plugin is not installed', async () => {
  const messages = [];
  const logger = mockServices.logger.mock();
  const module = createBackendModule({
    pluginId: 'cluster-health',
    moduleId: 'chat',
    register: env =>
      env.registerInit({
        deps: { clusterHealth: clusterHealthExtensionPoint },
        init: async ({ clusterHealth }) =>
          clusterHealth.addNotifier({
            id: 'chat',
            send: async message => messages.push(message),
          }),
      }),
  });
  const plugin = await startPlugin({
    clusters: ['a'],
    settings: { notifications: { fallback: 'user:ann', groupWaitSeconds: 0 } },
    features: [module, logger.factory],
  });
  await plugin.report('a', [diagnosis()]);
  const [{ id, runbook }] = (await plugin.cluster('a')).incidents;
  await eventually(() => {
    expect(logger.warn).toHaveBeenCalledWith(
      expect.stringContaining('plugin is not installed'),
    );
    expect(messages).toMatchObject([
      {
        id,
        state: 'open',
        runbookUrl: runbook.url,
        clusters: ['a'],
        owners: ['user:default/ann'],
      },
    ]);
  });
  await plugin.report('a', []);
  await eventually(() =>
    expect(messages.map(each => each.state)).toEqual(['open', 'resolved']),
  );
  await plugin.stop();
});

it.each([
  [{ urls: [] }, 'alertmanager.urls'],
  [{ urls: ['https://user:secret@am.test'] }, "credentials in 'headers'"],
  [
    { urls: ['https://am.test'], labels: { severity: 'page' } },
    'sets this label itself',
  ],
  [
    { urls: ['https://am.test'], headers: { Authorization: 'a\nb' } },
    'one line',
  ],
])('refuses the Alertmanager config %j', (alertmanager, reason) => {
  expect(() => readSettings({ notifications: { alertmanager } })).toThrow(
    reason,
  );
});
