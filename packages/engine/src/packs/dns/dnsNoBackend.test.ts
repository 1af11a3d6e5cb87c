import { cluster, judgeObjects } from '../../__testUtils__/judgeObjects';
import { labelledApp } from '../../__testUtils__/labelledApp';
import { node, service } from '../../__testUtils__/objects';

it('claims nothing of DNS that is scaled to zero where the cloud can answer instead', () => {
  const labels = { 'cloud.google.com/gke-nodepool': 'main' };
  const { incidents, unchecked } = judgeObjects(
    cluster([
      labelledApp('kube-system/kube-dns', { 'k8s-app': 'kube-dns' }, []),
      service('kube-system/kube-dns', false, { port: 53 }),
      ['node-a', 'node-b', 'node-c'].map(name =>
        node(name, { metadata: { labels } }),
      ),
    ]),
  );

  expect(incidents).toEqual([]);
  expect(unchecked.map(each => each.reason)).toEqual([
    expect.stringContaining('Cluster DNS has no pods'),
  ]);
});

it("nor of a cloud's own server where Nodes are unread", () => {
  const labels = {
    'k8s-app': 'kube-dns',
    'addonmanager.kubernetes.io/mode': 'Reconcile',
  };
  const { incidents, unchecked } = judgeObjects(
    cluster(
      [
        labelledApp('kube-system/kube-dns', labels, []),
        service('kube-system/kube-dns', false, { port: 53 }),
      ],
      ['Node'],
    ),
  );

  expect(incidents).toEqual([]);
  expect(unchecked).toHaveLength(1);
});
