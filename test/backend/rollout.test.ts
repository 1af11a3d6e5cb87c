/* eslint-disable @backstage/no-forbidden-package-imports -- The engine does not export its packs. */
import { checkAccess } from '@cluster-health/engine';
import { builtIn } from '@cluster-health/engine/src/packs';
import { repoRoot } from '@cluster-health/scripts';
import { execFile, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { join } from 'node:path';
import { promisify } from 'node:util';
import {
  DEPLOY_DIR,
  expireLeaderLease,
  installOperator,
  Lab,
  waitFor,
} from '../lab';
import { startPostgres } from '../postgres/startPostgres';
import { ApiPortal } from './ApiPortal';

jest.setTimeout(180_000);

const LABELS = { 'cluster-health.io/aggregate-to-reader': 'true' };
const ACCOUNT = 'system:serviceaccount:monitoring:health';
const VALUES = {
  subjects: [
    { kind: 'ServiceAccount', name: 'backstage', namespace: 'portal' },
  ],
  extraResources: [{ apiGroups: ['example.com'], resources: ['databases'] }],
  push: {
    enabled: true,
    image: 'example.com/cluster-health',
    portalUrl: 'https://portal.example.com',
    cluster: 'edge/1',
  },
};

let lab: Lab;

/** Helm or kubectl, as the lab's administrator. */
const run = (program: string, ...args: string[]) =>
  promisify(execFile)(program, args, {
    env: { ...process.env, HOME: lab.dir, KUBECONFIG: lab.kubeconfig('admin') },
  });

const install = (values: object = VALUES) =>
  run(
    'helm',
    ...['upgrade', '--install', 'health', join(DEPLOY_DIR, 'chart')],
    ...['--namespace', 'monitoring'],
    ...['--values', lab.write('values.json', JSON.stringify(values))],
  );

async function may(user: string, resourceAttributes: object) {
  const { status } = await lab.admin.request(
    'POST',
    '/apis/authorization.k8s.io/v1/subjectaccessreviews',
    { spec: { user, resourceAttributes } },
  );
  return status.allowed;
}

async function tokenOf(namespace: string, account: string) {
  const args = ['-n', namespace, 'create', 'token', account, '--duration=1h'];
  return (await run('kubectl', ...args)).stdout.trim();
}

const podOfChart = async () =>
  (
    await lab.admin.request(
      'GET',
      '/apis/apps/v1/namespaces/monitoring/deployments/health-push',
    )
  ).spec.template;

beforeAll(async () => {
  lab = await Lab.start({ apis: ['olm'] });
  const labels = { 'pod-security.kubernetes.io/enforce': 'restricted' };
  await lab.admin.apply({
    apiVersion: 'v1',
    kind: 'Namespace',
    metadata: { name: 'monitoring', labels },
  });
  await install();
});
afterAll(() => lab?.stop());

describe('the chart', () => {
  const logsIn = namespace =>
    may(ACCOUNT, {
      verb: 'get',
      resource: 'pods',
      subresource: 'log',
      namespace,
    });

  it("grants reading every pack's kinds, with no controller's help", async () => {
    const kinds = builtIn.kinds.filter(({ read }) => read !== 'file');
    expect(kinds.length).toBeGreaterThan(30);
    const denied = [];
    for (const { group, plural: resource } of kinds) {
      for (const verb of ['get', 'list', 'watch', 'update']) {
        const allowed = await may(ACCOUNT, { group, resource, verb });
        if (allowed === (verb === 'update')) denied.push([verb, resource]);
      }
    }
    expect(denied).toEqual([]);
    for (const resource of ['secrets', 'configmaps'])
      expect(await may(ACCOUNT, { verb: 'get', resource })).toBe(false);
    expect(await logsIn('default')).toBe(false);
  });

  it("lets the portal's own account read, with a token that expires", async () => {
    await lab.admin.ensureNamespace('portal');
    await run('kubectl', '-n', 'portal', 'create', 'sa', 'backstage');
    const token = await tokenOf('portal', 'backstage');
    const report = await checkAccess({
      ...lab.connection(),
      credentials: async () => ({ token }),
    });
    expect(report.error).toBeUndefined();
    expect(
      report.rights.filter(
        ({ state }) => !['granted', 'absent'].includes(state),
      ),
    ).toMatchObject([{ name: 'pods/log' }]);
  });

  it('makes a pod that the restricted standard admits', async () => {
    await lab.admin.request(
      'POST',
      '/api/v1/namespaces/monitoring/pods?dryRun=All',
      { ...(await podOfChart()), metadata: { name: 'push' } },
    );
    const { spec } = await podOfChart();
    expect(spec.volumes[0].projected.sources[0]).toEqual({
      serviceAccountToken: { path: 'token', expirationSeconds: 3600 },
    });
  });

  it('refuses values that would grant Secrets, or that are misspelt', async () => {
    await expect(
      install({
        extraResources: [{ apiGroups: [''], resources: ['secrets'] }],
      }),
    ).rejects.toThrow('apiGroups');
    await expect(install({ podlogs: true })).rejects.toThrow('podlogs');
  });

  it("keeps users' own rules through an upgrade, of the chart or of the folder", async () => {
    const widgets = { group: 'example.com', resource: 'widgets', verb: 'list' };
    const rule = {
      apiGroups: ['example.com'],
      resources: ['widgets'],
      verbs: ['list'],
    };
    const role = [
      'patch',
      'clusterrole',
      'cluster-health-reader',
      '--type=json',
    ];
    await run(
      'kubectl',
      ...role,
      '-p',
      JSON.stringify([{ op: 'add', path: '/rules/-', value: rule }]),
    );
    // The step for a role with rules that were added by hand.
    const metadata = { name: 'cluster-health-own', labels: LABELS };
    const copy = await run(
      'kubectl',
      ...[...role, '--dry-run=client', '-o', 'yaml', '-p'],
      JSON.stringify([{ op: 'replace', path: '/metadata', value: metadata }]),
    );
    await run('kubectl', 'create', '-f', lab.write('own.yaml', copy.stdout));
    await lab.startControllerManager({
      controllers: 'clusterrole-aggregation',
    });
    await waitFor(async () => expect(await may(ACCOUNT, widgets)).toBe(true));

    await run('kubectl', 'apply', '-f', DEPLOY_DIR);
    await run('kubectl', 'apply', '-k', DEPLOY_DIR);
    await install({ ...VALUES, podLogs: { namespaces: ['default'] } });
    const shipped = 'system:serviceaccount:cluster-health:cluster-health';
    await waitFor(async () => expect(await may(shipped, widgets)).toBe(true));
    await waitFor(async () => expect(await logsIn('default')).toBe(true));
    expect(await may(ACCOUNT, widgets)).toBe(true);
    expect(await logsIn('kube-system')).toBe(false);
    expect(
      await may(shipped, { verb: 'get', resource: 'pods', subresource: 'log' }),
    ).toBe(false);
  });
});

describe('a cluster that pushes to two replicas', () => {
  const EDGE = '/cluster-health/clusters/edge%2F1';
  const secret = () => randomBytes(24).toString('hex');
  const tokens = { edge: secret(), other: secret(), loose: secret() };
  const onlyPush = [
    { plugin: 'cluster-health', permission: 'cluster-health.push' },
  ];
  const database = {
    apiVersion: 'example.com/v1',
    kind: 'Database',
    metadata: { name: 'orders' },
    status: { conditions: [{ type: 'Backup', status: 'False' }] },
  };
  let replicas: ApiPortal[];
  let pusher;
  let lease;
  let incidentIds;

  const addressOf = ({ portal }) =>
    portal.url.replace('localhost', '127.0.0.1');
  const call = (token, path, init = {}) =>
    fetch(`${addressOf(replicas[0])}/api${path}`, {
      ...init,
      headers: {
        authorization: `Bearer ${token}`,
        'content-type': 'application/json',
      },
    });
  const sees = expected =>
    waitFor(async () => {
      const cluster = await replicas[0].read(EDGE);
      expect(cluster).toMatchObject(expected);
      return cluster;
    });
  const idsOf = ({ incidents }) => incidents.map(({ id }) => id).sort();

  /** Runs the chart's container as a process, with its files in the lab's folder. */
  async function startPusher(replica: ApiPortal) {
    const [{ args }] = (await podOfChart()).spec.containers;
    lab.write('token', await tokenOf('monitoring', 'health'));
    pusher = spawn(
      process.execPath,
      [
        join(repoRoot, 'packages/cli/bin/cluster-health'),
        ...args,
        `--portal=${addressOf(replica)}`,
        `--token-file=${lab.write('portal-token', `${tokens.edge}\n`)}`,
        `--account=${lab.dir}`,
      ],
      {
        env: {
          PATH: process.env.PATH,
          KUBERNETES_SERVICE_HOST: '127.0.0.1',
          KUBERNETES_SERVICE_PORT: `${lab.port}`,
        },
        stdio: 'ignore',
      },
    );
  }

  beforeAll(async () => {
    const postgres = await startPostgres();
    lab.onStop(postgres.stop);
    const rule = {
      id: 'backup',
      apiVersion: 'example.com/v1',
      kind: 'Database',
    };
    const options = {
      database: { client: 'pg', connection: postgres.connection },
      tokens: Object.entries(tokens).map(([subject, token]) => ({
        type: 'static',
        options: { token, subject },
        ...(subject !== 'loose' && { accessRestrictions: onlyPush }),
      })),
      config: {
        clusterHealth: {
          staleAfterSeconds: 15,
          resourceChecks: [{ ...rule, condition: 'Backup', graceSeconds: 0 }],
          clusters: [
            {
              name: 'edge/1',
              pushSubject: 'edge',
              checks: { backup: { severity: 'critical' } },
            },
            { name: 'other', pushSubject: 'other' },
            { name: 'loose', pushSubject: 'loose' },
          ],
        },
      },
    };
    replicas = [];
    while (replicas.length < 2) {
      const replica = await ApiPortal.start(options);
      lab.onStop(() => replica.portal.stop());
      replicas.push(replica);
    }
    lab.onStop(() => pusher?.kill());

    const openAPIV3Schema = {
      type: 'object',
      'x-kubernetes-preserve-unknown-fields': true,
    };
    await lab.admin.apply({
      apiVersion: 'apiextensions.k8s.io/v1',
      kind: 'CustomResourceDefinition',
      metadata: { name: 'databases.example.com' },
      spec: {
        group: 'example.com',
        scope: 'Cluster',
        names: { kind: 'Database', plural: 'databases' },
        versions: [
          {
            name: 'v1',
            served: true,
            storage: true,
            schema: { openAPIV3Schema },
          },
        ],
      },
    });
    await waitFor(() => lab.admin.apply(database));
    lease = await expireLeaderLease(lab);
  });

  it("is unknown until it pushes, and then shows its faults by the portal's settings", async () => {
    await sees({
      status: 'unknown',
      error: expect.stringMatching(/not pushed yet/),
    });
    await startPusher(replicas[0]);
    const fault = check =>
      expect.objectContaining({ check, severity: 'critical' });
    const cluster = await sees({
      status: 'critical',
      stale: false,
      incidents: expect.arrayContaining([
        fault('leader-lease-expired'),
        fault('backup'),
      ]),
      facts: { version: expect.stringMatching(/1\./) },
      outlook: { upgrade: { target: expect.any(String) } },
    });
    incidentIds = idsOf(cluster);
    const { leases } = await replicas[1].read(`${EDGE}/objects`);
    expect(leases.rows[0]).toMatchObject({
      name: lease.name,
      state: 'Expired',
    });
    await waitFor(async () => {
      const { observedAt } = await replicas[1].read(EDGE);
      expect(observedAt > cluster.observedAt).toBe(true);
    });
  });

  it('carries its incidents on after a restart, through the other replica', async () => {
    pusher.kill();
    expect(await once(pusher, 'exit')).toEqual([0, null]);
    await lab.admin.delete(database);
    await startPusher(replicas[1]);
    const cluster = await sees({
      stale: false,
      incidents: [{ check: 'leader-lease-expired' }],
    });
    expect(incidentIds).toContain(cluster.incidents[0].id);
    await installOperator(lab, { namespace: 'operators', name: 'etcd' });
    await waitFor(async () => {
      const { platformChanges } = await replicas[0].read(`${EDGE}/timeline`);
      expect(JSON.stringify(platformChanges)).toContain('etcd');
    });
    await lease.repair();
    await sees({ status: 'healthy', stale: false });
  });

  it('goes unknown when the pushes stop', async () => {
    pusher.kill();
    await sees({
      status: 'unknown',
      stale: true,
      error: expect.stringMatching(/has not pushed since/),
    });
    const timeline = await replicas[0].read(`${EDGE}/timeline`);
    expect(idsOf(timeline)).toEqual(expect.arrayContaining(incidentIds));
  });

  it("cannot write another cluster's card, nor read any", async () => {
    const path = '/cluster-health/clusters/other/push';
    const { ticket, revision } = await (await call(tokens.other, path)).json();
    const push = (token, error) =>
      call(token, path, {
        method: 'POST',
        body: JSON.stringify({
          ticket,
          revision,
          readingId: 'a',
          reading: { error },
        }),
      });
    for (const token of [tokens.edge, replicas[0].token])
      expect((await push(token, 'Forged')).status).toBe(403);
    expect((await call(tokens.edge, path)).status).toBe(403);
    expect((await push(tokens.other, 'Its own')).status).toBe(200);

    const fleet = await call(tokens.edge, '/cluster-health/clusters');
    expect(await fleet.text()).not.toContain('other');
    const loose = await call(
      tokens.loose,
      '/cluster-health/clusters/loose/push',
    );
    expect(loose.status).toBe(403);
    expect(await loose.text()).toContain('accessRestrictions');
  });
});
