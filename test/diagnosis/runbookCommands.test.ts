import { fillRunbook, listRunbooks } from '@cluster-health/engine';
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
// eslint-disable-next-line @backstage/no-relative-monorepo-imports -- The engine does not export its table of kinds.
import { builtIn } from '../../packages/engine/src/packs';
import { installKinds, Lab, waitFor } from '../lab';
import { nodeCertificateRequest } from '../lab/Authority';

const READ_ONLY = / (get|describe|logs|auth) /;
/** Changes that have a dry run, and need no earlier command. */
const CHANGE = / (delete|patch|taint|(un)?cordon|annotate|create) (?!role|-f)/;
/** Stands in for each name, and for each namespace. */
const NAME = 'sample';
const CRD = 'subscriptions.operators.coreos.com';
const DRIVER = 'disk.example.com';
const accessModes = ['ReadWriteOnce'];
const size = { storage: '1Gi' };
const containers = [{ name: NAME, image: 'example.com/main' }];
const template = { metadata: { labels: { app: NAME } }, spec: { containers } };

/** Where a runbook's subject is not of the usual kind or name. */
function valuesFor(id, markdown) {
  const placeholders = [...markdown.matchAll(/\{\{(\w+)\}\}/g)].map(
    ([, name]) => [name, NAME],
  );
  return {
    ...Object.fromEntries(placeholders),
    context: 'lab:admin/1',
    user: 'system:kube-scheduler',
    verb: 'get',
    resource: 'pods',
    subresource: undefined,
    victimKind: 'service',
    kind: /webhook|bundle|certificate/.test(id)
      ? 'validatingwebhookconfiguration.admissionregistration.k8s.io'
      : 'deployment.apps',
    ...(id === 'node-pool-failing' && { kind: 'nodepool.karpenter.sh' }),
    ...(id === 'volume-unschedulable' && { kind: 'persistentvolume' }),
    ...(id.includes('conversion') && { name: CRD }),
    ...(id.includes('apiservice') && { name: 'v1.apps' }),
  };
}

let lab: Lab;
let env;
const ran = new Map();

/** As OLM's own CRDs have. */
async function addStatusSubresource(plural) {
  await lab.admin.request(
    'PATCH',
    `/apis/apiextensions.k8s.io/v1/customresourcedefinitions/${plural}.operators.coreos.com`,
    [
      {
        op: 'add',
        path: '/spec/versions/0/subresources',
        value: { status: {} },
      },
    ],
    { 'content-type': 'application/json-patch+json' },
  );
  await waitFor(() =>
    lab.admin.request(
      'GET',
      `/apis/operators.coreos.com/v1alpha1/namespaces/${NAME}/${plural}/${NAME}/status`,
    ),
  );
}

beforeAll(async () => {
  lab = await Lab.start();
  const customKinds = builtIn.kinds.filter(kind => kind.crd);
  await installKinds(lab.admin, customKinds);
  env = {
    ...process.env,
    KUBECONFIG: lab.kubeconfig('admin', 'lab:admin/1'),
    KUBECACHEDIR: join(lab.dir, 'cache'),
  };
  const global = (apiVersion, kind, rest = {}) => ({
    apiVersion,
    kind,
    metadata: { name: NAME },
    ...rest,
  });
  const local = (apiVersion, kind, rest = {}, namespace = NAME) => ({
    apiVersion,
    kind,
    metadata: { name: NAME, namespace },
    ...rest,
  });
  const request = Buffer.from(await nodeCertificateRequest(NAME)).toString(
    'base64',
  );
  await lab.admin.apply(
    global('v1', 'Namespace'),
    ...customKinds.map(({ apiVersion, kind, namespaced }) =>
      (namespaced ? local : global)(apiVersion, kind),
    ),
    global('v1', 'Node', {
      spec: {
        taints: [
          { key: 'node.kubernetes.io/out-of-service', effect: 'NoSchedule' },
        ],
      },
    }),
    global('admissionregistration.k8s.io/v1', 'ValidatingWebhookConfiguration'),
    global('certificates.k8s.io/v1', 'CertificateSigningRequest', {
      spec: { request, signerName: 'example.com/a', usages: ['client auth'] },
    }),
    global('config.openshift.io/v1', 'ClusterVersion', {
      status: { history: [{}] },
    }),
    local('policy/v1', 'PodDisruptionBudget'),
    global('storage.k8s.io/v1', 'StorageClass', { provisioner: DRIVER }),
    global('storage.k8s.io/v1', 'CSINode', { spec: { drivers: [] } }),
    global('storage.k8s.io/v1', 'VolumeAttachment', {
      spec: {
        attacher: DRIVER,
        nodeName: NAME,
        source: { persistentVolumeName: NAME },
      },
    }),
    global('v1', 'PersistentVolume', {
      spec: {
        accessModes,
        capacity: size,
        csi: { driver: DRIVER, volumeHandle: NAME },
      },
    }),
    local('v1', 'PersistentVolumeClaim', {
      spec: { accessModes, resources: { requests: size } },
    }),
    // A whole cluster has these two under just these names.
    {
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: { name: 'coredns', namespace: 'kube-system' },
    },
    {
      apiVersion: 'discovery.k8s.io/v1',
      kind: 'EndpointSlice',
      metadata: { name: 'kubernetes', namespace: 'default' },
      addressType: 'IPv4',
    },
    ...[NAME, 'kube-node-lease'].map(namespace =>
      local('coordination.k8s.io/v1', 'Lease', {}, namespace),
    ),
    global('rbac.authorization.k8s.io/v1', 'ClusterRoleBinding', {
      roleRef: {
        apiGroup: 'rbac.authorization.k8s.io',
        kind: 'ClusterRole',
        name: 'view',
      },
    }),
    local('v1', 'Pod', { spec: { containers } }),
    local('v1', 'Service', { spec: { ports: [{ port: 443 }] } }),
    local('apps/v1', 'Deployment', {
      spec: { selector: { matchLabels: { app: NAME } }, template },
    }),
    local('batch/v1', 'Job', {
      spec: { template: { spec: { containers, restartPolicy: 'Never' } } },
    }),
    local('networking.k8s.io/v1', 'NetworkPolicy', {
      spec: { podSelector: {} },
    }),
  );
  await Promise.all(
    ['clusterserviceversions', 'subscriptions', 'installplans'].map(
      addStatusSubresource,
    ),
  );
});
afterAll(() => lab?.stop());

it.each(listRunbooks().map(each => [each.id, each]))(
  'the API server accepts the commands of %s',
  async (id, runbook) => {
    const commands = fillRunbook(runbook, valuesFor(id, runbook.markdown))
      .markdown.split('\n')
      .map(line => line.trim().replace(/ &&$/, ''))
      .filter(line => line.startsWith('kubectl '))
      .flatMap(line => {
        if (CHANGE.test(line)) return `${line} --dry-run=server`;
        return READ_ONLY.test(line) ? line : [];
      });
    for (const command of commands.filter(each => !ran.has(each))) {
      const failure = promisify(execFile)('sh', ['-c', command], {
        env,
        cwd: lab.dir,
        maxBuffer: 2 ** 26,
      }).then(
        () => [],
        error => [error.message],
      );
      ran.set(command, failure);
    }

    expect(commands).not.toEqual([]);
    expect(
      (await Promise.all(commands.map(command => ran.get(command)))).flat(),
    ).toEqual([]);
  },
);
