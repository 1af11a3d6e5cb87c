import { addressOf, startPlugin } from '../__testUtils__/startPlugin';
import { createBackendModule } from '@backstage/backend-plugin-api';
import { mockServices } from '@backstage/backend-test-utils';
import { clusterHealthExtensionPoint } from '@cluster-health/backstage-plugin-cluster-health-node';
import { http, HttpResponse } from 'msw';
import { setupServer } from 'msw/node';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { eventually } from '../__testUtils__/eventually';
import { diagnosis } from '../__testUtils__/verdicts';

const STOCK = 'http://127.0.0.1:1/api/kubernetes';
const discovery = mockServices.discovery.mock({
  getBaseUrl: async id => STOCK.replace('kubernetes', id),
}).factory;

const stockConfig = (...clusters) => ({
  kubernetes: {
    clusterLocatorMethods: [
      {
        type: 'config',
        clusters: clusters.map(each => ({
          url: addressOf(each.name),
          authProvider: 'serviceAccount',
          ...each,
        })),
      },
    ],
  },
});

const supplying = getClusters =>
  createBackendModule({
    pluginId: 'cluster-health',
    moduleId: 'inventory',
    register: env =>
      env.registerInit({
        deps: { clusterHealth: clusterHealthExtensionPoint },
        init: async ({ clusterHealth }) =>
          clusterHealth.addClusterSupplier({ id: 'inventory', getClusters }),
      }),
  });

describe('finding and watching clusters', () => {
  const folder = mkdtempSync(join(tmpdir(), 'cluster-health-'));
  const server = setupServer();
  let plugin;

  const stockAnswers = answer =>
    server.use(http.get(`${STOCK}/clusters`, answer));
  const start = async ({ features = [], ...options }) => {
    plugin = await startPlugin({
      features: [discovery, ...features],
      ...options,
    });
  };
  const expectClusters = expected =>
    eventually(async () =>
      expect((await plugin.read('/clusters')).clusters).toMatchObject(expected),
    );
  const tokenOf = async name =>
    (await (await plugin.watchOf(name)).connection.credentials()).token;
  const notMonitored = (name, why) => ({
    name,
    status: 'unknown',
    error: expect.stringContaining(why),
  });

  function writeKubeconfig(...names) {
    const file = join(folder, 'kubeconfig');
    const kubeconfig = {
      clusters: names.map(name => ({
        name,
        cluster: { server: addressOf(name) },
      })),
      users: [{ name: 'user', user: { token: 'from-kubeconfig' } }],
      contexts: names.map(name => ({
        name,
        context: { cluster: name, user: 'user' },
      })),
    };
    writeFileSync(file, JSON.stringify(kubeconfig));
    return file;
  }

  // The plugin's own port is real.
  beforeAll(() => server.listen({ onUnhandledRequest: 'bypass' }));
  beforeEach(() => stockAnswers(() => new HttpResponse(null, { status: 404 })));
  afterEach(async () => {
    await plugin?.stop();
    plugin = undefined;
  });
  afterAll(() => {
    server.close();
    rmSync(folder, { recursive: true });
  });

  it('uses the stock config without the Kubernetes plugin, and says which clusters it cannot watch', async () => {
    await start({
      config: stockConfig(
        {
          name: 'a',
          serviceAccountToken: 'stock\n',
          title: 'A',
          dashboardUrl: 'https://a.test',
        },
        { name: 'b', authProvider: 'oidc' },
        { name: 'c', authProvider: 'aws' },
      ),
      settings: {
        clusters: [
          { name: 'typo', owner: 'us' },
          { name: 'unset', url: addressOf('unset'), serviceAccountToken: '' },
        ],
      },
    });
    await expectClusters([
      { name: 'a', title: 'A', consoleUrl: 'https://a.test' },
      notMonitored('b', "user's own login"),
      notMonitored('c', 'needs the Kubernetes backend plugin'),
      notMonitored('typo', 'no source lists it'),
      notMonitored('unset', 'there is no token'),
    ]);
    expect(await tokenOf('a')).toBe('stock');
  });

  it("prefers the plugin's own credentials, and lays a cluster's settings over the fleet's", async () => {
    await start({
      config: stockConfig(
        { name: 'a', authProvider: 'oidc', caData: 'Q0E=' },
        { name: 'left-out' },
      ),
      settings: {
        checks: { 'csr-pending': { graceSeconds: 5, severity: 'critical' } },
        platformNamespaces: ['istio-*'],
        clusters: [
          {
            name: 'a',
            serviceAccountToken: 'own',
            podLogs: true,
            checks: { 'csr-pending': { graceSeconds: 1 } },
          },
          { name: 'left-out', enabled: false },
        ],
      },
    });
    expect(await tokenOf('a')).toBe('own');
    expect(await plugin.watchOf('a')).toMatchObject({
      connection: { caData: 'Q0E=' },
      options: {
        checks: { 'csr-pending': { graceSeconds: 1, severity: 'critical' } },
        platformNamespaces: ['istio-*'],
        podLogs: true,
        metrics: true,
      },
    });
    await expectClusters([{ name: 'a' }]);
  });

  it("reads the Kubernetes plugin's other clusters through its proxy, as they come and go", async () => {
    const lists = items => stockAnswers(() => HttpResponse.json({ items }));
    lists([
      { name: 'aks', authProvider: 'azure' },
      { name: 'gke', authProvider: 'googleServiceAccount' },
      { name: 'login', authProvider: 'google' },
    ]);
    await start({
      config: { kubernetes: { clusterLocatorMethods: [{ type: 'catalog' }] } },
    });
    await expectClusters([
      { name: 'aks' },
      { name: 'gke' },
      notMonitored('login', 'own login'),
    ]);
    await eventually(() =>
      expect(plugin.watches.map(each => each.connection)).toMatchObject(
        ['aks', 'gke'].map(name => ({
          server: `${STOCK}/proxy`,
          headers: { 'Backstage-Kubernetes-Cluster': name },
        })),
      ),
    );

    const away = jest.fn(() => new HttpResponse(null, { status: 404 }));
    stockAnswers(away);
    await eventually(() => expect(away.mock.calls.length).toBeGreaterThan(1));
    expect((await plugin.read('/clusters')).clusters).toHaveLength(3);

    lists([{ name: 'gke', authProvider: 'googleServiceAccount' }]);
    await expectClusters([
      notMonitored('aks', 'no longer lists'),
      { name: 'gke' },
      notMonitored('login', 'no longer lists'),
    ]);
    await eventually(() =>
      expect(plugin.watches.map(each => each.stopped)).toEqual([true, false]),
    );
  });

  it('follows a kubeconfig and the settings as they are edited', async () => {
    await start({
      settings: {
        kubeconfig: writeKubeconfig('a', 'b'),
        forgetAfterSeconds: 0,
      },
    });
    const { connection } = await plugin.watchOf('a');
    expect(JSON.stringify(await connection.credentials())).toContain(
      'from-kubeconfig',
    );
    writeKubeconfig('a', 'c');
    await expectClusters([{ name: 'a' }, { name: 'c' }]);
    plugin.editSettings({ metrics: false });
    plugin.editSettings({ metrics: 'wrong' });
    await eventually(async () =>
      expect((await plugin.watchOf('a')).options.metrics).toBe(false),
    );
  });

  it('refuses to start with a duplicate name, or a kubeconfig that is not there', async () => {
    const twice = {
      config: stockConfig({ name: 'a' }),
      settings: { kubeconfig: writeKubeconfig('a') },
    };
    await expect(start(twice)).rejects.toThrow("Duplicate cluster name 'a'");
    await expect(
      start({ settings: { kubeconfig: join(folder, 'none') } }),
    ).rejects.toThrow("'clusterHealth.kubeconfig'");
  });

  it('carries incidents over a restart, even while their supplier is failing', async () => {
    const access = {
      type: 'server',
      url: addressOf('a'),
      getToken: async () => 'supplied',
    };
    const getClusters = jest.fn(async () => [{ name: 'a', access }]);
    await start({ features: [supplying(getClusters)] });
    await plugin.report('a', [diagnosis()]);
    const [{ id }] = (await plugin.cluster('a')).incidents;
    await plugin.stop();

    getClusters.mockRejectedValue(new Error('Away'));
    await start({ features: [supplying(getClusters)], db: plugin.db });
    expect((await plugin.cluster('a')).incidents).toMatchObject([{ id }]);
    getClusters.mockResolvedValue([{ name: 'a', access }]);
    expect((await plugin.watchOf('a')).options.openIncidents).toEqual([
      { ...diagnosis(), id },
    ]);
    expect(await tokenOf('a')).toBe('supplied');
  });

  it('keeps a cluster that vanishes from its source, and its incident, until it is forgotten', async () => {
    const access = {
      type: 'server',
      url: addressOf('a'),
      getToken: async () => 't',
    };
    const getClusters = jest.fn(async () => [{ name: 'a', access }]);
    await start({ features: [supplying(getClusters)] });
    await plugin.report('a', [diagnosis()]);
    const [{ id }] = (await plugin.cluster('a')).incidents;
    const vanished = {
      status: 'critical',
      stale: true,
      error: expect.stringContaining("'inventory' no longer lists"),
      incidents: [{ id }],
    };

    getClusters.mockResolvedValue([]);
    await expectClusters([vanished]);
    await eventually(() => expect(plugin.watches[0].stopped).toBe(true));
    getClusters.mockResolvedValue([{ name: 'a', access }]);
    await plugin.report('a', [diagnosis()]);
    await expectClusters([{ stale: false, incidents: [{ id }] }]);

    await plugin.stop();
    getClusters.mockResolvedValue([]);
    await start({ features: [supplying(getClusters)], db: plugin.db });
    await expectClusters([vanished]);
    plugin.editSettings({ forgetAfterSeconds: 0 });
    await expectClusters([]);
  });

  it('forgets at once a cluster that config takes out', async () => {
    const kubeconfig = writeKubeconfig('a');
    await start({ clusters: ['b'], settings: { kubeconfig } });
    await expectClusters([{ name: 'a' }, { name: 'b' }]);
    plugin.editSettings({ clusters: [{ name: 'a', enabled: false }] });
    await eventually(async () =>
      expect((await plugin.read('/clusters')).clusters).toEqual([]),
    );
  });

  it('starts every cluster though none answers, and lists them without a query for each', async () => {
    await start({
      clusters: Array.from({ length: 40 }, (_, index) => `c${index}`),
    });
    await eventually(() => expect(plugin.watches).toHaveLength(40));
    const queries = [];
    plugin.db.on('query', ({ sql }) => queries.push(sql));
    expect((await plugin.read('/clusters?view=summary')).clusters).toHaveLength(
      40,
    );
    expect(
      queries.filter(sql => /status_spans|from .incidents/.test(sql)).length,
    ).toBeLessThan(10);
  });
});
