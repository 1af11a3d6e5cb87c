import { fillRunbook, listRunbooks } from '@cluster-health/engine';
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Lab, waitFor } from '../lab';
import { nodeCertificateRequest } from '../lab/Authority';

const READ_ONLY = / (get|describe|logs|auth) /;
/** Changes that have a dry run, and need no earlier command. */
const CHANGE = / (delete|patch|taint|(un)?cordon|annotate|create) (?!role|-f)/;
/** Stands in for each name, and for each namespace. */
const NAME = 'sample';
const CRD = 'subscriptions.operators.coreos.com';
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
    kind: /webhook|bundle|certificate/.test(id)
      ? 'validatingwebhookconfiguration.admissionregistration.k8s.io'
      : 'deployment.apps',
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
  lab = await Lab.start({ apis: ['olm', 'olmV1', 'openshift'] });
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
    global('config.openshift.io/v1', 'ClusterOperator'),
    global('config.openshift.io/v1', 'ClusterVersion', {
      status: { history: [{}] },
    }),
    global('machineconfiguration.openshift.io/v1', 'MachineConfigPool'),
    ...['ClusterExtension', 'ClusterCatalog'].map(kind =>
      global('olm.operatorframework.io/v1', kind),
    ),
    ...[
      'ClusterServiceVersion',
      'Subscription',
      'InstallPlan',
      'CatalogSource',
    ].map(kind => local('operators.coreos.com/v1alpha1', kind)),
    local('operators.coreos.com/v1', 'OperatorGroup'),
    local('operators.coreos.com/v2', 'OperatorCondition'),
    local('policy/v1', 'PodDisruptionBudget'),
    global('apiserver.openshift.io/v1', 'APIRequestCount'),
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
