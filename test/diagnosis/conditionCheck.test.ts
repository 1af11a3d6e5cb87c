import {
  checkAccess,
  conditionCheck,
  diagnoseCluster,
  diagnoseInput,
  snapshotCluster,
  watchCluster,
} from '@cluster-health/engine';
import { Readable } from 'node:stream';
import { parse } from 'yaml';
import { Lab, waitFor } from '../lab';

const RULE = {
  id: 'vault-sealed',
  apiVersion: 'example.com/v1',
  kind: 'Vault',
  condition: 'Ready',
  status: 'False',
  graceSeconds: 60,
  severity: 'warning',
};
const extraChecks = [conditionCheck(RULE)];
const RBAC = 'rbac.authorization.k8s.io';

const vault = (name, status, minutesAgo) => ({
  apiVersion: 'example.com/v1',
  kind: 'Vault',
  metadata: { namespace: 'default', name },
  status: {
    conditions: [
      {
        type: 'Ready',
        status,
        message: 'sealed',
        lastTransitionTime: new Date(
          Date.now() - minutesAgo * 60_000,
        ).toISOString(),
      },
    ],
  },
});

let lab: Lab;
const diagnose = () =>
  diagnoseCluster('lab', lab.connection(), { extraChecks });

async function define(kind, plural) {
  const schema = {
    openAPIV3Schema: {
      type: 'object',
      'x-kubernetes-preserve-unknown-fields': true,
    },
  };
  await lab.admin.apply({
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.example.com` },
    spec: {
      group: 'example.com',
      scope: 'Namespaced',
      names: { kind, plural },
      versions: [{ name: 'v1', served: true, storage: true, schema }],
    },
  });
}

beforeAll(async () => {
  lab = await Lab.start();
});
afterAll(() => lab?.stop());

it('follows a custom resource from absent, through forbidden, to failing and repaired', async () => {
  expect(await diagnose()).toMatchObject({
    status: 'healthy',
    partial: false,
    coverage: expect.arrayContaining([
      { kind: 'Vault', group: 'example.com', state: 'absent' },
    ]),
  });

  await define('Vault', 'vaults');
  await waitFor(() =>
    lab.admin.apply(
      vault('old', 'False', 5),
      vault('new', 'False', -5),
      vault('well', 'True', 5),
    ),
  );
  await waitFor(async () =>
    expect((await diagnose()).coverage).toContainEqual(
      expect.objectContaining({ kind: 'Vault', state: 'forbidden' }),
    ),
  );

  const metadata = { name: 'vaults' };
  await lab.admin.apply(
    {
      apiVersion: `${RBAC}/v1`,
      kind: 'ClusterRole',
      metadata,
      rules: [
        {
          apiGroups: ['example.com'],
          resources: ['vaults'],
          verbs: ['get', 'list', 'watch'],
        },
      ],
    },
    {
      apiVersion: `${RBAC}/v1`,
      kind: 'ClusterRoleBinding',
      metadata,
      roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name: 'vaults' },
      subjects: [
        {
          kind: 'ServiceAccount',
          namespace: 'cluster-health',
          name: 'cluster-health',
        },
      ],
    },
  );
  await waitFor(async () => expect((await diagnose()).partial).toBe(false));

  for (const typo of [
    { kind: 'Valt' },
    { apiVersion: 'example.com/v2' },
    { condition: 'Redy' },
  ]) {
    const { unchecked } = await diagnoseCluster('lab', lab.connection(), {
      extraChecks: [conditionCheck({ ...RULE, ...typo })],
    });
    expect(unchecked).toContainEqual({
      subject: 'Check vault-sealed',
      reason: expect.stringContaining(Object.values(typo)[0]),
    });
  }

  let last;
  const watch = watchCluster(
    lab.connection(),
    { extraChecks },
    reading => (last = reading),
  );
  try {
    const cause = {
      group: 'example.com',
      kind: 'Vault',
      namespace: 'default',
      name: 'old',
    };
    await waitFor(async () =>
      expect(last.verdict.incidents).toMatchObject([
        { check: 'vault-sealed', cause },
      ]),
    );
    await lab.admin.apply(vault('old', 'True', 0));
    await waitFor(async () => expect(last.verdict.status).toBe('healthy'));
  } finally {
    watch.stop();
  }
});

it('finds phase: Failed by CEL, with the role that doctor prints, live and from a file', async () => {
  const backup = (name, phase) => ({
    apiVersion: 'example.com/v1',
    kind: 'Backup',
    metadata: { namespace: 'default', name },
    spec: { bucket: 'not-kept' },
    status: { phase },
  });
  const rule = { graceSeconds: 0, severity: 'warning' };
  const options = {
    extraChecks: [
      {
        id: 'backup',
        apiVersion: 'example.com/v1',
        kind: 'Backup',
        failed: "status.phase == 'Failed'",
      },
      // A kind that a pack watches, by a field that it drops.
      {
        id: 'priority',
        apiVersion: 'apiregistration.k8s.io/v1',
        kind: 'APIService',
        failed: "metadata.name == 'v1.apps' && spec.versionPriority > 0",
      },
    ].map(each => conditionCheck({ ...rule, ...each })),
  };
  await define('Backup', 'backups');
  await waitFor(() =>
    lab.admin.apply(backup('nightly', 'Failed'), backup('weekly', 'Completed')),
  );

  const role = parse(
    (await checkAccess(lab.connection(), options)).missingRules,
  );
  expect(role.rules).toEqual([
    {
      apiGroups: ['example.com'],
      resources: ['backups'],
      verbs: ['get', 'list', 'watch'],
    },
  ]);
  await lab.admin.apply(role);
  await lab.startControllerManager({ controllers: 'clusterrole-aggregation' });

  const found = ({ incidents }) =>
    incidents.map(each => `${each.check} ${each.cause.name}`).sort();
  const expected = ['backup nightly', 'priority v1.apps'];
  await waitFor(async () =>
    expect(
      found(await diagnoseCluster('lab', lab.connection(), options)),
    ).toEqual(expected),
  );
  const file = JSON.stringify(await snapshotCluster(lab.connection(), options));
  expect(file).not.toContain('not-kept');
  const stream = Readable.from([Buffer.from(file)]);
  expect(found(await diagnoseInput({ name: 'file', stream }, options))).toEqual(
    expected,
  );
});

it('refuses the core group', () => {
  expect(() =>
    conditionCheck({ ...RULE, apiVersion: 'v1', kind: 'Secret' }),
  ).toThrow('not the API version of a custom resource');
});
