import { startPlugin } from '../__testUtils__/startPlugin';
import { createBackendModule } from '@backstage/backend-plugin-api';
import { clusterHealthExtensionPoint } from '@cluster-health/backstage-plugin-cluster-health-node';
import { diagnosis } from '../__testUtils__/verdicts';

const ownCheck = createBackendModule({
  pluginId: 'cluster-health',
  moduleId: 'own',
  register: env =>
    env.registerInit({
      deps: { clusterHealth: clusterHealthExtensionPoint },
      init: async ({ clusterHealth }) =>
        clusterHealth.addCheck({
          id: 'own',
          runbook:
            '# Our check\n```sh\nkubectl --context {{context}} get lease {{name}}\n```',
          run: () => [],
        }),
    }),
});

describe('runbooks', () => {
  const found = diagnosis('a b;$(c)&d', { check: 'own', runbookId: 'own' });
  let plugin;
  const incidentOf = async cluster =>
    (await plugin.cluster(cluster)).incidents[0];
  const commandOf = async query =>
    (await plugin.read(`/runbooks/own${query}`)).markdown.split('\n')[2];

  beforeAll(async () => {
    plugin = await startPlugin({
      features: [ownCheck],
      settings: {
        checks: {
          own: { runbookUrl: 'https://wiki.test/{{check}}?n={{name}}' },
        },
      },
      clusters: [
        { name: 'a', kubectlContext: 'admin@a' },
        {
          name: 'b/1',
          checks: { own: { runbookUrl: 'https://b.test/{{cluster}}' } },
        },
      ],
    });
    await plugin.report('a', [found]);
    await plugin.report('b/1', [found]);
  });
  afterEach(() => (plugin.policy = () => 'ALLOW'));
  afterAll(() => plugin.stop());

  it("links to the cluster's template, else the fleet's, with values encoded", async () => {
    expect((await incidentOf('a')).runbook.url).toBe(
      'https://wiki.test/own?n=a%20b%3B%24(c)%26d',
    );
    expect((await incidentOf('b/1')).runbook.url).toBe('https://b.test/b%2F1');
  });

  it('lists added runbooks among the built-in ones', async () => {
    const { runbooks } = await plugin.read('/runbooks');
    expect(runbooks).toContainEqual({ id: 'own', title: 'Our check' });
    expect(runbooks.length).toBeGreaterThan(1);
  });

  it("fills in an incident's names, quoted, for those who may read its details", async () => {
    const { id } = await incidentOf('a');
    expect(await commandOf(`?incident=${id}`)).toBe(
      "kubectl --context admin@a get lease 'a b;$(c)&d'",
    );
    plugin.policy = name => (name.includes('summary') ? 'ALLOW' : 'DENY');
    expect(await commandOf(`?incident=${id}`)).toBe(
      'kubectl --context admin@a get lease NAME',
    );
  });

  it('fills in values from the link, and nothing for an incident that is gone', async () => {
    expect(await commandOf('?value.name=x%20y')).toBe(
      "kubectl get lease 'x y'",
    );
    expect(await commandOf('?incident=gone')).toBe('kubectl get lease NAME');
  });
});
