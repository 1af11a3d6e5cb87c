import { diagnoseCluster, snapshotCluster } from '@cluster-health/engine';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { startEtcd } from '../lab/startEtcd';
import {
  FaultProxy,
  keepRenewing,
  Lab,
  removeWebhookBackend,
  TcpRelay,
  waitFor,
} from '../lab';
import { covering, HEALTHY, raisedBy } from './__testUtils__/matchers';
import { Observer } from './__testUtils__/Observer';

const dir = mkdtempSync(join(tmpdir(), 'cluster-health-etcd-'));

let etcd;
let toEtcd: TcpRelay;
let lab: Lab;

beforeAll(async () => {
  etcd = await startEtcd(dir);
  toEtcd = await TcpRelay.start(Number(new URL(etcd.url).port));
  lab = await Lab.start({ etcdUrl: `http://127.0.0.1:${toEtcd.port}` });
});
afterEach(() => Observer.stopAll());
afterAll(async () => {
  await lab?.stop();
  await toEtcd?.stop();
  await etcd?.stop();
  rmSync(dir, { recursive: true, force: true });
});

function pod(name: string, status?: object) {
  return {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { namespace: 'default', name },
    spec: { containers: [{ name: 'main', image: 'example.com/main' }] },
    status,
  };
}

it('measures a slow etcd, and sees it recover', async () => {
  const observer = new Observer(lab.connection(), {
    checks: { 'etcd-slow': { graceSeconds: 0 } },
    timings: { probe: 300 },
  });
  await observer.sees(HEALTHY);
  toEtcd.delayMs = 1200;
  const { verdict } = await observer.sees({ incidents: raisedBy('etcd-slow') });
  toEtcd.delayMs = 0;
  expect(verdict.incidents[0].cause).toEqual({
    kind: 'Component',
    name: 'etcd',
  });
  await observer.sees(HEALTHY);
});

it('sees that RBAC is off', async () => {
  const open = await Lab.start({ rbac: false, etcdUrl: etcd.url });
  try {
    const { incidents } = await diagnoseCluster('open', open.connection());
    expect(incidents).toEqual(raisedBy('rbac-disabled'));
  } finally {
    await open.stop();
  }
});

describe('a webhook that fails open behind ready endpoints', () => {
  const checks = { 'etcd-slow': { enabled: false } };
  const unchecked = reason => ({
    status: 'healthy',
    partial: true,
    incidents: [],
    unchecked: [
      expect.objectContaining({ reason: expect.stringMatching(reason) }),
    ],
  });
  const FAILING = { incidents: raisedBy('webhook-failure-rate') };
  const configuration = {
    apiVersion: 'admissionregistration.k8s.io/v1',
    kind: 'ValidatingWebhookConfiguration',
    metadata: { name: 'image-policy' },
  };
  let proxy: FaultProxy;

  const call = () =>
    lab.admin.request(
      'POST',
      '/api/v1/namespaces/default/pods?dryRun=All',
      pod('admitted'),
    );
  const isMetrics = exchange => exchange.path === '/metrics';
  const connection = () => ({ ...lab.connection(), server: proxy.url });
  const diagnose = (options = {}) =>
    diagnoseCluster('lab', connection(), { checks, ...options });
  /** Calls are made before each reading of the counters. */
  const diagnoseAmidCalls = () => {
    proxy.spoil(isMetrics, each =>
      Promise.all([call(), call()]).then(() => each.forward()),
    );
    return diagnose().finally(() => proxy.mend());
  };

  beforeEach(async () => {
    proxy = await FaultProxy.start(lab);
  });
  afterEach(async () => {
    Observer.stopAll();
    await proxy.stop();
    await lab.admin.delete(configuration);
  });

  it('is named as unchecked where /metrics cannot be read', async () => {
    const observer = new Observer(connection());
    await observer.sees(HEALTHY);

    proxy.spoil(isMetrics, each => each.refuse(403, 'no'));
    await (await removeWebhookBackend(lab)).repair();
    await observer.sees({
      ...unchecked(/Apply deploy\/rbac.yaml/),
      coverage: covering('/metrics', 'forbidden'),
    });
    proxy.mend();
    await observer.sees({ ...HEALTHY, coverage: covering('/metrics', 'read') });
    expect(observer.latest.verdict.unchecked).toBeUndefined();

    Observer.stopAll();
    await waitFor(() => expect(proxy.network.openConnections).toBe(0));
    proxy.requests.length = 0;
    expect(await diagnose({ metrics: false })).toMatchObject({
      ...unchecked(/switched off/),
      coverage: covering('/metrics', 'not-collected'),
    });
    expect(await diagnose()).toMatchObject(HEALTHY);
    expect(proxy.requests.filter(isMetrics)).toHaveLength(1);
  });

  it('is found by a watch with the shipped role and no setting', async () => {
    await (await removeWebhookBackend(lab)).repair();
    const observer = new Observer(connection(), {
      checks: { 'webhook-failure-rate': { graceSeconds: 0 } },
    });
    await waitFor(async () => {
      await call();
      expect(observer.latest.verdict).toMatchObject(FAILING);
    });
  });

  it('is an incident in one reading while it fails, in doubt without calls, and fine once it works', async () => {
    await (await removeWebhookBackend(lab)).repair();
    expect(await diagnoseAmidCalls()).toMatchObject(FAILING);
    expect(await diagnose()).toMatchObject(
      unchecked(/image-policy.example.com have failed since/),
    );

    const admitting = createServer(
      await lab.authority.issue('webhook'),
      async (request, response) => {
        const review = await json(request);
        const answer = { uid: review.request.uid, allowed: true };
        response
          .setHeader('content-type', 'application/json')
          .end(JSON.stringify({ ...review, response: answer }));
      },
    );
    await once(admitting.listen(0, '127.0.0.1'), 'listening');
    lab.onStop(() => admitting.close().closeAllConnections());
    const { webhooks } = await lab.admin.get(configuration);
    const clientConfig = {
      url: `https://127.0.0.1:${admitting.address().port}`,
      caBundle: lab.connection().caData,
    };
    await lab.admin.patch(configuration, {
      webhooks: [{ ...webhooks[0], clientConfig, timeoutSeconds: 30 }],
    });
    let called = false;
    admitting.once('request', () => (called = true));
    await waitFor(() => call().then(() => expect(called).toBe(true)));
    expect(await diagnoseAmidCalls()).toMatchObject(HEALTHY);
  });
});

it('quotes the end of the log of a pod that an incident points at, if asked to', async () => {
  const terminated = { reason: 'Error', exitCode: 1 };
  const crashing = {
    name: 'main',
    image: 'example.com/main',
    imageID: '',
    ready: false,
    restartCount: 9,
    state: { waiting: { reason: 'CrashLoopBackOff' } },
    lastState: { terminated },
  };
  await lab.admin.apply(
    pod('blamed', { containerStatuses: [crashing] }),
    pod('other', { containerStatuses: [crashing] }),
  );
  const blame = {
    id: 'blame',
    subject: 'workloads',
    graceSeconds: 0,
    run: state => {
      const object = { kind: 'Pod', namespace: 'default', name: 'blamed' };
      state.list('Pod', { namespace: 'default' });
      return [
        {
          object,
          severity: 'warning',
          title: 'Blamed',
          explanation: 'It is to blame.',
          evidence: [],
        },
      ];
    },
  };
  // There is no kubelet to serve a log.
  const proxy = await FaultProxy.start(lab);
  lab.onStop(() => proxy.stop());
  const isLog = exchange => exchange.path.endsWith('/log');
  const logRequests = () => proxy.requests.filter(isLog);
  proxy.spoil(isLog, each =>
    each.reply(
      200,
      `${new Date().toISOString()} panic: cannot open the database, token=abcdef0123456789abcdef\n`,
    ),
  );
  const diagnose = options =>
    diagnoseCluster(
      'lab',
      { ...lab.connection(), server: proxy.url },
      { extraChecks: [blame], ...options },
    );

  await diagnose({});
  expect(logRequests()).toEqual([]);
  const health = await diagnose({ podLogs: true });
  expect(JSON.stringify(health.incidents)).toContain(
    'cannot open the database',
  );
  expect(JSON.stringify(health)).not.toContain('abcdef0123456789');
  expect(
    logRequests().map(each => [
      each.path,
      each.query.get('previous'),
      each.query.get('tailLines'),
    ]),
  ).toEqual([['/api/v1/namespaces/default/pods/blamed/log', 'true', '200']]);

  proxy.mend();
  expect((await diagnose({ podLogs: true })).coverage).toEqual(
    covering('pods/log', 'forbidden'),
  );
});

it('shows a termination message only with pod logs on, and never in a snapshot', async () => {
  const long = new Date(Date.now() - 3_600_000).toISOString();
  const terminated = {
    exitCode: 1,
    message: 'card 4111 declined',
    finishedAt: long,
  };
  const crashing = pod('agent', {
    phase: 'Running',
    startTime: long,
    containerStatuses: [
      {
        name: 'main',
        image: 'example.com/main',
        imageID: '',
        ready: false,
        restartCount: 9,
        state: { waiting: { reason: 'CrashLoopBackOff' } },
        lastState: { terminated },
      },
    ],
  });
  await lab.admin.apply(crashing);
  const lookAtPods = {
    id: 'look',
    subject: 'workloads',
    graceSeconds: 0,
    run: state => state.list('Pod', { namespace: 'default' }).items && [],
  };
  const options = {
    extraChecks: [lookAtPods],
    platformNamespaces: ['default'],
  };
  const connection = lab.connection();

  const without = await diagnoseCluster('lab', connection, options);
  const snapshot = await snapshotCluster(connection, options);
  for (const each of [without, snapshot]) {
    expect(JSON.stringify(each)).toContain('"agent"');
    expect(JSON.stringify(each)).not.toContain('4111');
  }
  const { incidents } = await diagnoseCluster('lab', connection, {
    ...options,
    podLogs: true,
  });
  expect(incidents.flatMap(each => each.evidence)).toContainEqual(
    expect.objectContaining({ text: terminated.message, log: {} }),
  );
  await lab.admin.delete(crashing);
});

it('blames etcd, and no lease, when the API server has lost it', async () => {
  const stopRenewing = await keepRenewing(
    lab,
    { namespace: 'kube-system', name: 'kube-scheduler', durationSeconds: 3 },
    500,
  );
  const checks = { 'leader-lease-expired': { graceSeconds: 0 } };
  const timings = { request: 5000, patience: 1000 };
  // The check's grace period and the pace of probes are the defaults.
  const observer = new Observer(lab.connection(), {
    checks,
    timings: { ...timings, probe: 30_000 },
  });
  await observer.sees({ status: 'healthy' });

  toEtcd.dropping = true;
  const blamed = {
    status: 'critical',
    incidents: [
      expect.objectContaining({ cause: { kind: 'Component', name: 'etcd' } }),
    ],
  };
  await observer.sees({ ...blamed, coverage: covering('Lease', 'failed') });
  expect(
    await diagnoseCluster('lab', lab.connection(), { timings }),
  ).toMatchObject(blamed);

  toEtcd.dropping = false;
  toEtcd.cut();
  await observer.sees({ status: 'healthy' });
  await stopRenewing();
});
