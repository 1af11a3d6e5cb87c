import { permissionsServiceFactory } from '@backstage/backend-defaults/permissions';
import { permissionsRegistryServiceFactory } from '@backstage/backend-defaults/permissionsRegistry';
import {
  coreServices,
  createBackendModule,
  createServiceFactory,
} from '@backstage/backend-plugin-api';
import {
  mockCredentials,
  mockServices,
  startTestBackend,
} from '@backstage/backend-test-utils';
import permissionPlugin from '@backstage/plugin-permission-backend';
import { policyExtensionPoint } from '@backstage/plugin-permission-node/alpha';
import searchPlugin from '@backstage/plugin-search-backend';
import clusterHealthPlugin, {
  clusterHealthConditions,
  createClusterHealthConditionalDecision,
  searchModuleClusterHealth,
} from '@cluster-health/backstage-plugin-cluster-health-backend';

jest.setTimeout(120_000);

/** The permission plugin gives conditions only to a plugin that acts for a user, which the mock leaves unsaid. */
const auth = createServiceFactory({
  service: coreServices.auth,
  deps: { plugin: coreServices.pluginMetadata },
  factory({ plugin }) {
    const mock = mockServices.auth({ pluginId: plugin.getId() });
    const original = mock.getPluginRequestToken.bind(mock);
    const token = mockCredentials.user.token('user:default/mock', {
      actor: { subject: `plugin:${plugin.getId()}` },
    });
    mock.getPluginRequestToken = async request =>
      mock.isPrincipal(request.onBehalfOf, 'user')
        ? { token }
        : original(request);
    return mock;
  },
});

it("finds, through Backstage's search and permission plugins, only what the policy allows", async () => {
  let decide;
  const collations = [];
  const backend = await startTestBackend({
    features: [
      clusterHealthPlugin,
      searchModuleClusterHealth,
      searchPlugin,
      permissionPlugin,
      auth,
      permissionsServiceFactory,
      permissionsRegistryServiceFactory,
      mockServices.rootConfig.factory({
        data: {
          permission: { enabled: true },
          clusterHealth: {
            clusters: ['ours', 'theirs'].map(name => ({
              name,
              environment: 'quorum',
            })),
          },
        },
      }),
      createServiceFactory({
        service: coreServices.scheduler,
        deps: {},
        factory: () => ({
          scheduleTask: async () => {},
          createScheduledTaskRunner: () => ({
            run: async ({ fn }) => collations.push(fn),
          }),
        }),
      }),
      createBackendModule({
        pluginId: 'permission',
        moduleId: 'policy',
        register: env =>
          env.registerInit({
            deps: { policy: policyExtensionPoint },
            init: async ({ policy }) =>
              policy.setPolicy({ handle: async query => decide(query) }),
          }),
      }),
    ],
  });
  const found = async () => {
    const answer = await fetch(
      `http://localhost:${backend.server.port()}/api/search/query?term=quorum`,
      { headers: { authorization: mockCredentials.user.header() } },
    );
    const { results, error } = await answer.json();
    expect(error).toBeUndefined();
    const pages = results.map(({ document }) =>
      document.location.replace(/^\/cluster-health\/|(?<=runbooks).*/g, ''),
    );
    return [...new Set(pages)].sort();
  };

  try {
    for (const collate of collations)
      await collate(new AbortController().signal);
    decide = () => ({ result: 'ALLOW' });
    expect(await found()).toEqual([
      'clusters/ours',
      'clusters/theirs',
      'runbooks',
    ]);
    decide = ({ permission }) =>
      createClusterHealthConditionalDecision(
        permission,
        clusterHealthConditions.hasClusterName({ names: ['ours'] }),
      );
    expect(await found()).toEqual(['clusters/ours', 'runbooks']);
    decide = () => ({ result: 'DENY' });
    expect(await found()).toEqual([]);
  } finally {
    await backend.stop();
  }
});
