import { repoRoot } from '@cluster-health/scripts';
import { execFile } from 'node:child_process';
import { X509Certificate } from 'node:crypto';
import { join } from 'node:path';
import { Authority, csvObject, keepRenewing, Lab, waitFor } from '../lab';
import { nodeCertificateRequest } from '../lab/Authority';
import { Observer } from './__testUtils__/Observer';

/** The lab's version of Kubernetes is the last to serve this. */
const DOOMED = 'storage.k8s.io/v1alpha1';
const timings = { poll: 500 };

let lab: Lab;
let config: string;

beforeAll(async () => {
  lab = await Lab.start({
    apis: ['olm', 'openshift'],
    flags: { 'runtime-config': `${DOOMED}=true` },
  });
  // On a busy machine, etcd really is slow.
  config = lab.write(
    'config.yaml',
    'clusterHealth: {checks: {etcd-slow: {enabled: false}}}',
  );
});
afterEach(() => Observer.stopAll());
afterAll(() => lab?.stop());

const base64 = text => Buffer.from(text).toString('base64');
const endOf = pem => new Date(new X509Certificate(pem).validTo).toISOString();
const object = (apiVersion, kind, id, rest = {}) => {
  const [name, namespace] = id.split('/').reverse();
  return {
    apiVersion,
    kind,
    ...rest,
    metadata: { name, namespace, ...rest.metadata },
  };
};
const node = (name, kubeletVersion) =>
  object('v1', 'Node', name, {
    status: {
      nodeInfo: { kubeletVersion },
      conditions: [{ type: 'Ready', status: 'True' }],
    },
  });
const backend = (id, ...addresses) => [
  object('v1', 'Service', id, { spec: { ports: [{ port: 443 }] } }),
  object('discovery.k8s.io/v1', 'EndpointSlice', id, {
    metadata: { labels: { 'kubernetes.io/service-name': id.split('/')[1] } },
    addressType: 'IPv4',
    endpoints: addresses.map(each => ({
      addresses: [each],
      conditions: { ready: true },
    })),
  }),
];
/** Nothing in these tests creates what it matches, so it is never called. */
const webhook = clientConfig =>
  object(
    'admissionregistration.k8s.io/v1',
    'ValidatingWebhookConfiguration',
    'gate',
    {
      webhooks: [
        {
          name: 'gate.example.com',
          admissionReviewVersions: ['v1'],
          sideEffects: 'None',
          clientConfig,
          rules: [
            {
              apiGroups: [''],
              apiVersions: ['v1'],
              operations: ['CREATE'],
              resources: ['podtemplates'],
            },
          ],
        },
      ],
    },
  );

function cli(...args) {
  const bin = join(repoRoot, 'packages/cli/bin/cluster-health');
  return new Promise(resolve => {
    execFile(process.execPath, [bin, ...args], (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
  });
}
const diagnose = async (...args) => {
  const result = await cli('diagnose', '--json', '--config', config, ...args);
  return { ...result, cluster: JSON.parse(result.stdout).clusters[0] };
};
const live = (...args) => diagnose('--kubeconfig', lab.kubeconfig(), ...args);

const seesBlockers = (observer, expected) =>
  waitFor(() =>
    expect(
      observer.latest.verdict.outlook.upgrade.blockers
        .map(each => `${each.check} ${each.object.name}`)
        .sort(),
    ).toEqual(expected),
  );

it('fails the gate on a bare API server, and waits until workloads can run', async () => {
  expect((await live()).status).toBe(0);
  const bare = await live('--require-ready', '--wait', '1s');
  expect(bare.status).toBe(2);
  expect(bare.stderr).toContain('--require-ready is not met (blocked)');
  expect(
    bare.cluster.readiness.blockers.map(each => each.object.name).sort(),
  ).toEqual(['kube-controller-manager', 'kube-dns', 'kube-scheduler', 'nodes']);

  const waiting = live('--require-ready', '--wait', '2m');
  for (const name of ['kube-scheduler', 'kube-controller-manager'])
    await keepRenewing(lab, { namespace: 'kube-system', name });
  await lab.admin.apply(
    node('worker', bare.cluster.facts.version),
    ...backend('kube-system/kube-dns', '192.0.2.1'),
  );
  expect(await waiting).toMatchObject({
    status: 0,
    cluster: {
      readiness: { state: 'ready' },
      facts: { nodes: { ready: 1, total: 1 } },
    },
  });
});

it('sees each kind of blocker come and go, and the status stay', async () => {
  const observer = new Observer(lab.connection(), { timings });
  await seesBlockers(observer, []);
  const held = {
    conditions: [{ type: 'Upgradeable', status: 'False', message: 'Not now.' }],
  };
  const operator = csvObject({
    namespace: 'default',
    name: 'cache',
    version: '1.0.0',
  });
  operator.metadata.annotations = {
    'operatorframework.io/properties':
      '{"properties":[{"type":"olm.maxOpenShiftVersion","value":"4.21"}]}',
  };
  const blocking = [
    object('config.openshift.io/v1', 'ClusterVersion', 'version', {
      status: { ...held, history: [{ state: 'Completed', version: '4.21.0' }] },
    }),
    object('config.openshift.io/v1', 'ClusterOperator', 'storage', {
      status: held,
    }),
    object(
      'machineconfiguration.openshift.io/v1',
      'MachineConfigPool',
      'infra',
      { spec: { paused: true } },
    ),
    object('operators.coreos.com/v2', 'OperatorCondition', 'default/cache', {
      spec: held,
    }),
    object(
      'apiserver.openshift.io/v1',
      'APIRequestCount',
      'jobs.v1beta9.batch',
      {
        status: { removedInRelease: '1.35', requestCount: 3 },
      },
    ),
    object('policy/v1', 'PodDisruptionBudget', 'default/till', {
      spec: { minAvailable: 1 },
      status: {
        disruptionsAllowed: 0,
        currentHealthy: 1,
        desiredHealthy: 1,
        expectedPods: 1,
      },
    }),
    operator,
    node('old', 'v1.31.0'),
  ];
  const service = { namespace: 'default', name: 'gate' };
  await lab.admin.apply(
    ...blocking,
    ...backend('default/gate', '192.0.2.2'),
    webhook({ service }),
  );
  await seesBlockers(observer, [
    'budget-allows-no-eviction till',
    'kubelet-version-skew old',
    'not-upgradeable storage',
    'not-upgradeable version',
    `operator-max-openshift-version ${operator.metadata.name}`,
    'operator-not-upgradeable cache',
    'pool-cannot-update infra',
    'removed-api-in-use jobs.v1beta9.batch',
    'webhook-single-replica gate',
  ]);
  await observer.sees({
    status: 'healthy',
    outlook: { upgrade: { target: '4.22' } },
  });
  expect((await live('--require-upgradeable')).status).toBe(2);

  await lab.admin.delete(...blocking);
  await lab.admin.apply(...backend('default/gate', '192.0.2.2', '192.0.2.3'));
  await observer.sees({
    outlook: { upgrade: { target: '1.35', state: 'ready' } },
  });
  expect((await live('--require-upgradeable')).status).toBe(0);
});

it('gives the version and the true dates, also from a snapshot, and sees a renewal', async () => {
  const serve = async life => {
    const { cert, key } = await lab.authority.issue('kube-apiserver', life);
    lab.write('serving.key', key);
    lab.write('serving.crt', cert);
    return cert;
  };
  const observer = new Observer(lab.connection(), { timings: { absent: 200 } });
  await observer.sees({ status: 'healthy' });
  const serving = await serve([-362, 3]);
  await observer.sees({
    incidents: [{ check: 'apiserver-certificate-expiring' }],
  });

  const bundle = await Authority.create('webhook-ca', undefined, [-10, 40]);
  const issued = await bundle.issue('worker', [0, 50]);
  await lab.admin.apply(
    webhook({
      service: { namespace: 'default', name: 'gate' },
      caBundle: base64(bundle.cert),
    }),
    object('certificates.k8s.io/v1', 'CertificateSigningRequest', 'issued', {
      spec: {
        request: base64(await nodeCertificateRequest('worker')),
        signerName: 'example.com/a',
        usages: ['client auth'],
      },
      status: { certificate: base64(issued.cert) },
    }),
  );
  const { exp } = JSON.parse(
    Buffer.from(lab.tokens.reader.split('.')[1], 'base64url'),
  );
  const { cluster, status, stdout } = await live();
  expect(status).toBe(1);
  expect(cluster.subjects).toContainEqual(
    expect.objectContaining({ subject: 'certificates', status: 'warning' }),
  );
  expect(cluster.facts.version).toBe(
    (await lab.admin.request('GET', '/version')).gitVersion,
  );
  expect(
    cluster.outlook.expiries.map(each => [
      each.object.name,
      each.notAfter,
      each.overdue,
    ]),
  ).toEqual([
    ['kube-apiserver', endOf(serving), true],
    ['cluster-health', new Date(exp * 1000).toISOString(), undefined],
    ['gate', endOf(bundle.cert), undefined],
    ['issued', endOf(issued.cert), undefined],
    ['cluster-ca', endOf(lab.authority.cert), undefined],
  ]);
  expect(stdout).not.toContain(lab.tokens.reader.split('.')[1]);

  const file = lab.write('snapshot.json', '');
  await cli('snapshot', file, '--kubeconfig', lab.kubeconfig());
  const { facts, outlook } = cluster;
  expect((await diagnose(file)).cluster).toMatchObject({ facts, outlook });

  await serve();
  await observer.sees({ status: 'healthy' });
});

it('remembers a call to a removed API across a restart of the API server', async () => {
  const called = [
    'removed-api-in-use volumeattributesclasses.v1alpha1.storage.k8s.io',
  ];
  const observer = new Observer(lab.connection());
  await lab.admin.request('GET', `/apis/${DOOMED}/volumeattributesclasses`);
  await seesBlockers(observer, called);
  const { deprecatedApis } = observer.latest.verdict;
  expect(deprecatedApis).toContainEqual(
    expect.objectContaining({ removedIn: '1.35' }),
  );
  Observer.stopAll();

  await lab.stopApiServer();
  await lab.startApiServer();
  await seesBlockers(
    new Observer(lab.connection(), { deprecatedApis }),
    called,
  );
});
