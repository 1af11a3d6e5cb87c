import { diagnoseCluster } from '@cluster-health/engine';
import { FaultProxy, Lab } from '../lab';
import { HEALTHY, raisedBy } from './__testUtils__/matchers';
import { Observer } from './__testUtils__/Observer';

const OPTIONS = {
  platformNamespaces: ['mesh-*'],
  checks: { 'etcd-slow': { enabled: false } },
};

let lab: Lab;
let proxy: FaultProxy;
let made = [];

beforeAll(async () => {
  lab = await Lab.start();
  proxy = await FaultProxy.start(lab);
});
afterEach(async () => {
  Observer.stopAll();
  await lab.admin.delete(...made);
  made = [];
  proxy.requests.length = 0;
});
afterAll(async () => {
  await proxy?.stop();
  await lab?.stop();
});

const connection = () => ({ ...lab.connection(), server: proxy.url });
const diagnose = () => diagnoseCluster('lab', connection(), OPTIONS);
/** Besides the bounded sample of pending pods. */
const podReads = () =>
  proxy.requests.filter(
    each =>
      /(?<!access-check)\/pods$/.test(each.path) &&
      each.query.get('fieldSelector') !== 'status.phase=Pending',
  );

/** A workload with one pod, which has been crashing for an hour. No Event tells of it. */
async function crash(kind, namespace, { spec = {}, pods = 1, nodeName } = {}) {
  const name = 'agent';
  const labels = { app: name };
  const image = 'example.com/agent';
  const podSpec = { containers: [{ name, image }], ...spec };
  const hourAgo = new Date(Date.now() - 3600_000);
  const objects = [
    {
      apiVersion: 'apps/v1',
      kind,
      metadata: { namespace, name },
      spec: {
        selector: { matchLabels: labels },
        template: { metadata: { labels }, spec: podSpec },
      },
      status:
        kind === 'DaemonSet'
          ? {
              desiredNumberScheduled: pods,
              currentNumberScheduled: pods,
              numberReady: 0,
            }
          : { replicas: 1 },
    },
    {
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: { namespace, name: `${name}-x7k2p`, labels },
      spec: { ...podSpec, nodeName },
      status: {
        phase: 'Running',
        conditions: [
          { type: 'Ready', status: 'False', lastTransitionTime: hourAgo },
        ],
        containerStatuses: [
          {
            name,
            image,
            imageID: '',
            ready: false,
            restartCount: 9,
            state: { waiting: { reason: 'CrashLoopBackOff' } },
            lastState: { terminated: { reason: 'Error', exitCode: 1 } },
          },
        ],
      },
    },
  ];
  await lab.admin.ensureNamespace(namespace);
  await lab.admin.apply(...objects);
  made.push(...objects);
}

const crashingIn = namespace => ({
  status: 'warning',
  partial: false,
  incidents: [
    expect.objectContaining({
      check: 'pod-crashing',
      cause: expect.objectContaining({ namespace }),
    }),
  ],
});

it.each([
  ['DaemonSet', 'kube-system', {}],
  ['StatefulSet', 'kube-system', {}],
  ['Deployment', 'mesh-gateways', {}],
  ['Deployment', 'openshift-ingress', {}],
  ['DaemonSet', 'network', { priorityClassName: 'system-node-critical' }],
])('finds a crashing %s in %s', async (kind, namespace, spec) => {
  await crash(kind, namespace, { spec });
  expect(await diagnose()).toMatchObject(crashingIn(namespace));
});

it('reads no pod of an application', async () => {
  await crash('DaemonSet', 'shop');
  await crash('Deployment', 'billing');
  expect(await diagnose()).toMatchObject(HEALTHY);
  expect(podReads()).toEqual([]);
});

it('reads a large DaemonSet’s pods on some nodes only', async () => {
  const nodes = Array.from({ length: 30 }, (_, index) => ({
    apiVersion: 'v1',
    kind: 'Node',
    metadata: { name: `node-${index}` },
  }));
  await lab.admin.apply(...nodes);
  made.push(...nodes);
  await crash('DaemonSet', 'kube-system', { pods: 5000, nodeName: 'node-0' });
  expect(await diagnose()).toMatchObject({
    incidents: raisedBy('pod-crashing'),
  });
  expect(podReads().map(each => each.query.get('fieldSelector'))).toEqual(
    Array(10).fill(expect.stringMatching(/^spec.nodeName=/)),
  );
});

it('watches many platform namespaces with one request for each kind, and a new one too', async () => {
  for (let index = 0; index < 20; index++)
    await lab.admin.ensureNamespace(`mesh-${index}`);
  await crash('Deployment', 'billing');
  const observer = new Observer(connection(), OPTIONS);
  await observer.sees(HEALTHY);
  await observer.isSettled();
  expect(
    proxy.watches
      .map(each => each.path)
      .filter(path => path.startsWith('/apis/apps/'))
      .sort(),
  ).toEqual(
    ['daemonsets', 'deployments', 'statefulsets'].map(
      plural => `/apis/apps/v1/${plural}`,
    ),
  );
  expect(podReads()).toEqual([]);

  await crash('Deployment', 'mesh-7');
  await observer.sees(crashingIn('mesh-7'));
  await lab.admin.delete(...made);
  await crash('StatefulSet', 'mesh-new');
  await observer.sees(crashingIn('mesh-new'));
});
