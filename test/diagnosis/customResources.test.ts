import { diagnoseCluster, watchCluster } from '@cluster-health/engine';
import { Lab, waitFor } from '../lab';

const RBAC = 'rbac.authorization.k8s.io';
const apiVersion = 'example.com/v1';
const ago = minutes => new Date(Date.now() - minutes * 60_000).toISOString();
const ready = (status, message = '') => ({
  conditions: [{ type: 'Ready', status, message, lastTransitionTime: ago(40) }],
});

const definition = (kind, plural, scope) => ({
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: `${plural}.example.com` },
  spec: {
    group: 'example.com',
    scope,
    names: { kind, plural },
    versions: [
      {
        name: 'v1',
        served: true,
        storage: true,
        schema: {
          openAPIV3Schema: {
            type: 'object',
            'x-kubernetes-preserve-unknown-fields': true,
          },
        },
      },
    ],
  },
});
const account = status => ({
  apiVersion,
  kind: 'Account',
  metadata: { name: 'cloud' },
  status,
});
const bucket = status => ({
  apiVersion,
  kind: 'Bucket',
  metadata: { namespace: 'default', name: 'media' },
  spec: { accountRef: { kind: 'Account', name: 'cloud' } },
  status,
});
const event = {
  apiVersion: 'v1',
  kind: 'Event',
  metadata: { namespace: 'default', name: 'media.1' },
  involvedObject: {
    apiVersion,
    kind: 'Bucket',
    namespace: 'default',
    name: 'media',
  },
  type: 'Warning',
  reason: 'SyncFailed',
  message: 'not logged in',
  count: 30,
  firstTimestamp: ago(40),
  lastTimestamp: ago(1),
};
const metadata = { name: 'example' };
const grant = [
  {
    apiVersion: `${RBAC}/v1`,
    kind: 'ClusterRole',
    metadata,
    rules: [
      {
        apiGroups: ['example.com'],
        resources: ['accounts', 'buckets'],
        verbs: ['get', 'list', 'watch'],
      },
    ],
  },
  {
    apiVersion: `${RBAC}/v1`,
    kind: 'ClusterRoleBinding',
    metadata,
    roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name: 'example' },
    subjects: [
      {
        kind: 'ServiceAccount',
        namespace: 'cluster-health',
        name: 'cluster-health',
      },
    ],
  },
];

let lab: Lab;
beforeAll(async () => {
  lab = await Lab.start();
});
afterAll(() => lab?.stop());

it('judges an unknown kind by its Events, and with the right, follows it to its cause until that is mended', async () => {
  await lab.admin.apply(
    definition('Account', 'accounts', 'Cluster'),
    definition('Bucket', 'buckets', 'Namespaced'),
  );
  await waitFor(() =>
    lab.admin.apply(
      account(ready('False', 'key revoked')),
      bucket(ready('False')),
      event,
    ),
  );
  await waitFor(async () =>
    expect(await diagnoseCluster('lab', lab.connection())).toMatchObject({
      status: 'healthy',
      partial: false,
      incidents: [{ check: 'event-recurring', cause: { kind: 'Bucket' } }],
    }),
  );

  await lab.admin.apply(...grant);
  const blamed = {
    check: 'resource-unwell',
    severity: 'warning',
    cause: { kind: 'Account', name: 'cloud' },
  };
  await waitFor(async () =>
    expect(
      (await diagnoseCluster('lab', lab.connection())).incidents,
    ).toMatchObject([blamed]),
  );

  let last;
  const watch = watchCluster(lab.connection(), {}, reading => (last = reading));
  const showing = (...incidents) =>
    waitFor(async () =>
      expect(last.verdict.incidents).toMatchObject(incidents),
    );
  try {
    await showing({ ...blamed, symptomCount: 2 });
    await lab.admin.delete(event);
    await showing({ ...blamed, symptomCount: 1 });
    await lab.admin.apply(account(ready('True')), bucket(ready('True')));
    await showing();
  } finally {
    watch.stop();
  }
});
