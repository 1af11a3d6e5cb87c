import { FaultProxy, Lab, waitFor } from '../lab';
import { Observer } from './__testUtils__/Observer';

let lab: Lab;
let proxy: FaultProxy;
let observer: Observer;

const node = (name, kubeletVersion) => ({
  apiVersion: 'v1',
  kind: 'Node',
  // The API server tracks managers only once an object has a field that one owns.
  metadata: { name, labels: { 'kubernetes.io/hostname': name } },
  status: { nodeInfo: { kubeletVersion } },
});

function workload(kind, namespace, image) {
  const labels = { 'k8s-app': namespace === 'shop' ? 'till' : 'kube-dns' };
  return {
    apiVersion: 'apps/v1',
    kind,
    metadata: { namespace, name: 'main', labels },
    spec: {
      selector: { matchLabels: labels },
      template: {
        metadata: { labels },
        spec: { containers: [{ name: 'main', image }] },
      },
    },
  };
}

const webhook = {
  apiVersion: 'admissionregistration.k8s.io/v1',
  kind: 'ValidatingWebhookConfiguration',
  metadata: { name: 'policy' },
  webhooks: [
    {
      name: 'policy.example.com',
      failurePolicy: 'Ignore',
      sideEffects: 'None',
      admissionReviewVersions: ['v1'],
      clientConfig: { url: 'https://127.0.0.1:1' },
    },
  ],
};

const changes = () => observer.readings.flatMap(each => each.changes ?? []);
const sees = (...expected) =>
  waitFor(() =>
    expect(
      changes()
        .map(
          ({ object, text, manager }) => `${object.name} ${text} (${manager})`,
        )
        .sort(),
    ).toEqual(expected.sort()),
  );

beforeAll(async () => {
  lab = await Lab.start();
  proxy = await FaultProxy.start(lab);
  await lab.admin.ensureNamespace('shop');
  await lab.admin.apply(
    node('old', 'v1.30.0'),
    workload('Deployment', 'kube-system', 'dns:1'),
    workload('DaemonSet', 'shop', 'till:1'),
  );
  observer = new Observer({ ...lab.connection(), server: proxy.url });
  await observer.sees({});
  await observer.isSettled();
});
afterAll(async () => {
  Observer.stopAll();
  await proxy?.stop();
  await lab?.stop();
});

it('records each change to the platform once, with who made it, and none of an application', async () => {
  await lab.admin.apply(
    workload('DaemonSet', 'shop', 'till:2'),
    workload('Deployment', 'kube-system', 'dns:2'),
    webhook,
  );
  const patch = (path, manager, body) =>
    lab.admin.request('PATCH', `${path}?fieldManager=${manager}`, body, {
      'content-type': 'application/strategic-merge-patch+json',
    });
  await patch('/api/v1/nodes/old/status', 'kubelet', {
    status: node('old', 'v1.31.0').status,
  });
  await patch(
    '/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations/policy',
    'helm',
    {
      webhooks: [{ name: 'policy.example.com', failurePolicy: 'Fail' }],
    },
  );
  await lab.admin.apply(node('new', 'v1.31.0'));
  await lab.admin.delete(webhook);
  await sees(
    'main image of container main changed from dns:1 to dns:2 (lab)',
    'policy created, with policy.example.com (lab)',
    'policy failurePolicy of webhook policy.example.com changed from Ignore to Fail (helm)',
    'policy deleted (undefined)',
    'old kubelet changed from v1.30.0 to v1.31.0 (kubelet)',
    'new joined the cluster (lab)',
  );
  expect(changes().filter(each => each.notBefore)).toEqual([]);
});

it('finds what changed while it could not watch, and invents nothing by listing again', async () => {
  proxy.spoil(
    () => true,
    exchange => exchange.refuse(503, 'Away.'),
  );
  await observer.seesError(/./);
  observer.readings.length = 0;
  await lab.admin.delete(node('old'));
  const deletedAt = Date.now();
  proxy.mend();
  await observer.isSettled();
  await sees('old left the cluster (undefined)');
  expect(changes()[0].notBefore).toBeLessThan(deletedAt);
});
