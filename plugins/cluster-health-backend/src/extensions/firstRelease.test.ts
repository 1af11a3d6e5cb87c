import { startPlugin } from '../__testUtils__/startPlugin';
import { createBackendModule } from '@backstage/backend-plugin-api';
import { clusterHealthExtensionPoint } from '@cluster-health/backstage-plugin-cluster-health-node';
import { judgeInput } from '@cluster-health/engine';
import { Readable } from 'node:stream';
import { parse } from 'yaml';

// The config and the check are as the manual of release 0.1.0 shows them. Leave them so.
const { clusters, ...settings } = parse(`
platformNamespaces: [istio-system, platform-*]
checks:
  csr-pending:
    graceSeconds: 1800
    severity: critical
    runbookUrl: https://wiki.example.com/runbooks/{{check}}?cluster={{cluster}}
  event-recurring:
    enabled: false
resourceChecks:
  - id: certificate-not-ready
    apiVersion: cert-manager.io/v1
    kind: Certificate
    condition: Ready
    status: 'False' # the default
    graceSeconds: 900 # the default
    severity: warning # the default
    runbookUrl: https://wiki.example.com/certificates
clusters:
  - name: arn:aws:eks:eu-west-1:111122223333:cluster/payments
    title: Payments
    owner: group:default/payments-platform
    entityRef: resource:default/payments-cluster
    environment: production
    podLogs: true
    checks:
      csr-pending:
        severity: warning
`);

const ZONE = 'topology.kubernetes.io/zone';
const nodeWithoutZone = {
  id: 'node-without-zone',
  subject: 'nodes',
  graceSeconds: 600,
  runbook: `# A node has no zone`,
  run: cluster =>
    cluster
      .list('Node')
      .items.filter(node => !node.labels[ZONE])
      .map(node => ({
        object: node.ref,
        severity: 'warning',
        title: `Node ${node.ref.name} has no zone`,
        explanation: 'Pods that spread over zones cannot be scheduled on it.',
        since: node.createdAt,
      })),
};

const zones = createBackendModule({
  pluginId: 'cluster-health',
  moduleId: 'zones',
  register(env) {
    env.registerInit({
      deps: { clusterHealth: clusterHealthExtensionPoint },
      async init({ clusterHealth }) {
        clusterHealth.addCheck(nodeWithoutZone);
      },
    });
  },
});

const SINCE = '2026-03-01T10:00:00Z';
const objectOf = (apiVersion, kind, metadata, status) => ({
  apiVersion,
  kind,
  metadata: { ...metadata, creationTimestamp: SINCE },
  status: {
    conditions: [{ type: 'Ready', status, lastTransitionTime: SINCE }],
  },
});

it("judges by the first release's config and own check, unchanged", async () => {
  const plugin = await startPlugin({
    settings,
    clusters,
    features: [zones],
  });
  try {
    const { options } = await plugin.watchOf(clusters[0].name);
    expect(options).toMatchObject({
      podLogs: true,
      platformNamespaces: ['istio-system', 'platform-*'],
      checks: { 'csr-pending': { graceSeconds: 1800, severity: 'warning' } },
    });
    const items = [
      objectOf('v1', 'Node', { name: 'bare' }, 'True'),
      objectOf(
        'v1',
        'Node',
        { name: 'zoned', labels: { [ZONE]: 'a' } },
        'True',
      ),
      objectOf(
        'cert-manager.io/v1',
        'Certificate',
        { name: 'web', namespace: 'shop' },
        'False',
      ),
    ];
    const stream = Readable.from([
      Buffer.from(JSON.stringify({ kind: 'List', items })),
    ]);
    const { verdict } = await judgeInput(
      { name: 'dump', stream },
      { ...options, now: Date.parse('2026-03-01T12:00:00Z') },
    );
    expect(
      verdict.incidents
        .map(each => [each.check, each.severity, each.title])
        .sort(),
    ).toEqual([
      [
        'certificate-not-ready',
        'warning',
        'Certificate shop/web reports Ready=False',
      ],
      ['node-without-zone', 'warning', 'Node bare has no zone'],
    ]);
  } finally {
    await plugin.stop();
  }
});
