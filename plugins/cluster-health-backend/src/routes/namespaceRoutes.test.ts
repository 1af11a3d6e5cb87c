import { startPlugin } from '../__testUtils__/startPlugin';
import { entity } from '../__testUtils__/entities';
import { diagnosis } from '../__testUtils__/verdicts';

const tenant = namespace => ({
  namespace,
  total: 3,
  troubles: [
    {
      object: { kind: 'Pod', namespace, name: 'web' },
      check: 'pod-crashing',
      title: `Pod ${namespace}/web is crash-looping`,
      explanation: 'It keeps exiting.',
      since: '2026-03-01T10:00:00.000Z',
      runbookId: 'pod-crashing',
      runbookValues: { namespace },
    },
  ],
});
const namespaces = Array.from({ length: 300 }, (_, n) => `team-${n}`);
const summary = diagnosis('tenants', {
  check: 'tenant-troubles',
  severity: 'info',
  impact: { clusterWide: false, namespaces, operators: [] },
});

describe("a namespace's own troubles", () => {
  let plugin;
  const lookUp = namespace =>
    plugin.read(`/clusters/a/namespaces/${namespace}`);

  beforeAll(async () => {
    const annotations = { 'cluster-health.io/namespaces': 'team-299,quiet' };
    plugin = await startPlugin({
      clusters: ['a'],
      entities: [entity('Component:shop', { annotations })],
    });
    await plugin.report('a', [summary], { tenants: namespaces.map(tenant) });
  });
  afterAll(() => plugin.stop());

  it('are looked up, with their runbooks', async () => {
    expect(await lookUp('team-299')).toMatchObject({
      total: 3,
      troubles: [
        {
          title: 'Pod team-299/web is crash-looping',
          runbook: {
            url: expect.stringContaining(
              '/pod-crashing?value.namespace=team-299',
            ),
          },
        },
      ],
    });
    expect(await lookUp('quiet')).toEqual({ total: 0, troubles: [] });
  });

  it('are pointed out to an entity in that namespace', async () => {
    const { incidents } = await plugin.read('/entities/Component/default/shop');

    expect(incidents.map(each => each.namespaces)).toEqual([['team-299']]);
  });

  it('leave the store when they end', async () => {
    await plugin.report('a', [], { tenants: [tenant('team-1')] });

    expect((await lookUp('team-1')).total).toBe(3);
    expect((await lookUp('team-299')).total).toBe(0);
  });
});
