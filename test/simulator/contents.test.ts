import { diagnoseCluster } from '@cluster-health/engine';
import { ApiReader } from './__testUtils__/ApiReader';
import { Simulator, TYPICAL_CLUSTER } from '.';

describe('a simulated cluster', () => {
  let simulator: Simulator;
  let reader: ApiReader;

  beforeAll(async () => {
    simulator = await Simulator.start({ clusters: 1, size: TYPICAL_CLUSTER });
    const [{ server, caData, user }] = simulator.contexts;
    reader = new ApiReader({ server, caData, token: user.token });
  });

  afterAll(() => simulator?.stop());

  it('is healthy, and can be read whole', async () => {
    const [{ name, server, caData, user }] = simulator.contexts;
    const health = await diagnoseCluster(
      name,
      { server, caData, credentials: async () => user },
      {},
    );
    expect(health).toMatchObject({
      status: 'healthy',
      partial: false,
      incidents: [],
    });
  });

  it.each([
    ['/apis/operators.coreos.com/v1alpha1/clusterserviceversions', {}, 100_000],
    [
      '/apis/operators.coreos.com/v1alpha1/clusterserviceversions',
      { labelSelector: 'olm.copiedFrom' },
      100_000,
    ],
    ['/api/v1/nodes', {}, 20_000],
    ['/api/v1/pods', {}, 10_000],
  ])('has objects of real size in %s %j', async (path, query, leastBytes) => {
    const { body } = await reader.get(path, { ...query, limit: '1' });
    expect(JSON.stringify(body.items[0]).length).toBeGreaterThan(leastBytes);
  });

  it("renews its nodes' leases", async () => {
    const path =
      '/apis/coordination.k8s.io/v1/namespaces/kube-node-lease/leases';
    const { items, metadata } = (await reader.get(path)).body;
    const [{ type, object }] = await (
      await reader.watch(path, { resourceVersion: metadata.resourceVersion })
    ).take(1);
    const before = items.find(
      each => each.metadata.name === object.metadata.name,
    );

    expect(items).toHaveLength(TYPICAL_CLUSTER.nodes);
    expect(type).toBe('MODIFIED');
    expect(Date.parse(object.spec.renewTime)).toBeGreaterThan(
      Date.parse(before.spec.renewTime),
    );
  });
});
