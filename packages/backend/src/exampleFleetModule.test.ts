import { judgeExamples } from './__testUtils__/judgeExamples';

it('shows an example fleet that the engine judges as its files say', async () => {
  const { clusters } = await judgeExamples();
  expect(clusters.filter(each => !each.example)).toEqual([]);
  expect(
    clusters.map(({ name, status, incidents }) => [
      name,
      status,
      ...incidents.map(each => each.cause.kind),
    ]),
  ).toEqual([
    [
      'edge-factory',
      'warning',
      'ClusterIssuer',
      'ClusterSecretStore',
      'Pod',
      'IPAddressPool',
      'Component',
      'CertificateSigningRequest',
    ],
    ['edge-lab', 'critical', 'Role', 'Pod', 'GitRepository'],
    ['prod-central', 'critical', 'Node', 'EC2NodeClass'],
    ['prod-east', 'healthy'],
    ['prod-west', 'healthy'],
    [
      'staging',
      'warning',
      'StorageClass',
      expect.stringMatching(/Service|Deployment|Webhook/),
    ],
  ]);
  expect(
    clusters.map(({ facts, outlook }) => [
      facts.distribution,
      outlook.upgrade.state,
    ]),
  ).toEqual([
    ['RKE2', 'blocked'],
    ['k3s', 'blocked'],
    ['OpenShift', 'blocked'],
    ['EKS', 'ready'],
    ['EKS', 'blocked'],
    ['Kubernetes', 'blocked'],
  ]);
  const [handover] = clusters.find(each => each.name === 'prod-west').activity;
  expect(handover.text).toMatch(/handover/i);
  expect(Date.now() - Date.parse(handover.at)).toBeLessThan(3_600_000);
});
