import { KubeObject } from './AdminClient';
import { nodeCertificateRequest } from './Authority';
import { Lab } from './Lab';
import { leaseObject, LeaseSpec } from './leases';
import {
  csvObject,
  INSTALLED,
  installOperator,
  OperatorSpec,
  Transition,
} from './operators';

export interface Fault {
  /** The name of the object that was broken. */
  name: string;
  repair(): Promise<void>;
}

function selectorRefused({ name }: OperatorSpec): string {
  return `install strategy failed: Deployment.apps "${name}" is invalid: spec.selector: field is immutable`;
}

/** A Deployment's name and spec. With no kubelet, only one without replicas can be available. */
function deploymentOf({ name }: OperatorSpec, label: string) {
  const labels = { [label]: name };
  const containers = [{ name: 'manager', image: `example.com/${name}` }];
  return {
    name,
    spec: {
      replicas: 0,
      selector: { matchLabels: labels },
      template: { metadata: { labels }, spec: { containers } },
    },
  };
}

/** The CSV wants another selector than its Deployment has, which the API server refuses. */
async function breakCsv(
  lab: Lab,
  operator: OperatorSpec,
  history: Transition[],
): Promise<Fault> {
  const csv = csvObject(operator, history);
  const { name, spec } = deploymentOf(operator, 'app');
  const old: KubeObject = {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: { namespace: operator.namespace, name },
    spec,
  };
  const deployments = [deploymentOf(operator, 'app.kubernetes.io/name')];
  await installOperator(lab, operator);
  await lab.admin.delete(old);
  await lab.admin.apply(old, {
    ...csv,
    spec: {
      ...(csv.spec as object),
      install: { strategy: 'deployment', spec: { deployments } },
    },
  });
  return {
    name: csv.metadata.name,
    repair: () => lab.admin.apply(csvObject(operator)),
  };
}

/** A CSV that has been Failed for half an hour. */
export function failCsv(
  lab: Lab,
  operator: OperatorSpec = { namespace: 'operators', name: 'etcd-operator' },
): Promise<Fault> {
  return breakCsv(lab, operator, [
    INSTALLED,
    ['Failed', 'InstallComponentFailed', selectorRefused(operator), 1800],
  ]);
}

/** A CSV that shows InstallReady, and has passed through Failed four times in the last minutes. */
export function loopCsv(
  lab: Lab,
  operator: OperatorSpec = { namespace: 'operators', name: 'metrics-operator' },
): Promise<Fault> {
  const round = (ago: number): Transition[] => [
    ['Failed', 'InstallComponentFailed', selectorRefused(operator), ago],
    [
      'Pending',
      'NeedsReinstall',
      `installing: missing deployment with name=${operator.name}`,
      ago - 1,
    ],
    [
      'InstallReady',
      'AllRequirementsMet',
      'all requirements found, attempting install',
      ago - 2,
    ],
  ];
  return breakCsv(lab, operator, [900, 600, 300, 10].flatMap(round));
}

/**
 * A node's request for a serving certificate, which nobody approves. It cannot
 * be backdated, so it is an incident only after `csr-pending`'s grace period.
 */
export async function leaveCsrPending(
  lab: Lab,
  node = 'worker-1',
): Promise<Fault> {
  const user = `system:node:${node}`;
  const csr: KubeObject = {
    apiVersion: 'certificates.k8s.io/v1',
    kind: 'CertificateSigningRequest',
    metadata: { name: `csr-${node}` },
    spec: {
      signerName: 'kubernetes.io/kubelet-serving',
      usages: ['digital signature', 'server auth'],
      request: Buffer.from(await nodeCertificateRequest(node)).toString(
        'base64',
      ),
    },
  };
  await lab.admin.delete(csr);
  await lab.admin.request(
    'POST',
    '/apis/certificates.k8s.io/v1/certificatesigningrequests',
    csr,
    {
      'impersonate-user': user,
      'impersonate-group': 'system:masters',
    },
  );
  return {
    name: csr.metadata.name,
    async repair() {
      const conditions = [
        { type: 'Approved', status: 'True', reason: 'LabApprove' },
      ];
      await lab.admin.patch(csr, { status: { conditions } }, 'approval');
      const certificate = Buffer.from(
        (await lab.authority.issue(user)).cert,
      ).toString('base64');
      await lab.admin
        .patch(csr, { status: { certificate } }, 'status')
        .catch(error => {
          // The controller manager, if it runs, may have signed first.
          if (error.status !== 422) throw error;
        });
    },
  };
}

/** A leader that stopped renewing ten minutes ago. The default suits a lab that runs no scheduler. */
export async function expireLeaderLease(
  lab: Lab,
  lease: LeaseSpec = { namespace: 'kube-system', name: 'kube-scheduler' },
): Promise<Fault> {
  await lab.admin.ensureNamespace(lease.namespace);
  await lab.admin.apply(leaseObject(lease, Date.now() - 600_000));
  // Long enough to need no renewer, which a later fault would have to stop.
  return {
    name: lease.name,
    repair: () =>
      lab.admin.apply(leaseObject({ ...lease, durationSeconds: 24 * 3600 })),
  };
}

/** A webhook that fails open, whose Service has no endpoints. `webhook-no-backend`'s grace period applies. */
export async function removeWebhookBackend(
  lab: Lab,
  name = 'image-policy',
): Promise<Fault> {
  const namespace = name;
  const slice = (endpoints: unknown[]): KubeObject => ({
    apiVersion: 'discovery.k8s.io/v1',
    kind: 'EndpointSlice',
    metadata: {
      namespace,
      name,
      labels: { 'kubernetes.io/service-name': name },
    },
    addressType: 'IPv4',
    ports: [{ name: 'https', port: 8443 }],
    endpoints,
  });
  await lab.admin.ensureNamespace(namespace);
  await lab.admin.apply(
    {
      apiVersion: 'v1',
      kind: 'Service',
      metadata: { namespace, name },
      spec: {
        selector: { app: name },
        ports: [{ name: 'https', port: 443, targetPort: 8443 }],
      },
    },
    slice([]),
    {
      apiVersion: 'admissionregistration.k8s.io/v1',
      kind: 'ValidatingWebhookConfiguration',
      metadata: { name },
      webhooks: [
        {
          name: `${name}.example.com`,
          failurePolicy: 'Ignore',
          timeoutSeconds: 1,
          sideEffects: 'None',
          admissionReviewVersions: ['v1'],
          clientConfig: { service: { namespace, name } },
          rules: [
            {
              apiGroups: [''],
              apiVersions: ['v1'],
              operations: ['CREATE'],
              resources: ['pods'],
            },
          ],
        },
      ],
    },
  );
  // An endpoint may not be on loopback. Nothing dials this address, which is reserved for examples.
  return {
    name,
    repair: () =>
      lab.admin.apply(
        slice([{ addresses: ['192.0.2.10'], conditions: { ready: true } }]),
      ),
  };
}
