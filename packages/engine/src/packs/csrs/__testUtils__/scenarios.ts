import {
  ago,
  app,
  condition,
  csr,
  is,
  lease,
  node,
  podName,
  service,
  webhook,
} from '../../../__testUtils__/objects';

const SERVING = 'kubelet-serving';
const CLIENT = 'kube-apiserver-client-kubelet';
const A = 'system:node:node-a';
const YEAR = 365 * 24 * 60;
const trusting = (...ends) => [
  webhook('policy', 'kube-system/resolver', {
    clientConfig: {
      authorities: ends.map(end => ({
        subject: 'CN=ca',
        notBefore: ago(YEAR),
        notAfter: ago(end),
      })),
    },
  }),
];

export const scenarios = [
  {
    name: 'pending requests of several nodes are one incident',
    objects: [
      csr('first', SERVING, A, 35),
      csr('second', SERVING, 'system:node:node-b', 20),
      csr('third', SERVING, A, 5),
    ],
    incidents: ['warning csr-pending CertificateSigningRequest third'],
    says: [
      'kubernetes.io/kubelet-serving',
      'node-a and node-b',
      'no approver was found',
    ],
  },
  {
    name: 'one pending request',
    objects: [csr('first', SERVING, A, 35)],
    incidents: ['warning csr-pending CertificateSigningRequest first'],
    live: true,
  },
  {
    name: 'a young request is activity',
    objects: [csr('first', SERVING, A, 1)],
    says: ['waiting for approval'],
  },
  {
    name: 'pending requests before an issued one are quiet',
    objects: [
      csr('first', SERVING, A, 50),
      csr('second', SERVING, A, 35, 'Issued'),
    ],
  },
  {
    name: 'a request that its kubelet gave up on is quiet',
    objects: [csr('first', SERVING, A, 600)],
  },
  {
    name: 'a missing right to auto-approval is named',
    objects: [
      csr('first', CLIENT, 'system:node:node-new', 30, 'Pending', {
        username: 'system:bootstrap:abcdef',
      }),
    ],
    incidents: ['warning csr-pending CertificateSigningRequest first'],
    says: [
      'kube-controller-manager, which is running',
      'certificatesigningrequests/nodeclient',
    ],
  },
  {
    name: 'a dead controller manager explains pending and unissued requests',
    objects: [
      lease('kube-system/kube-controller-manager', 'host-1_id', 40),
      csr('first', CLIENT, A, 30),
      csr('second', SERVING, A, 30, 'Approved'),
    ],
    incidents: [
      'critical leader-lease-expired Lease kube-system/kube-controller-manager',
    ],
  },
  {
    name: 'a crashing add-on approver explains its requests',
    objects: [
      app('kube-system/kubelet-csr-approver', [is.crashing(40)]),
      csr('first', SERVING, A, 30),
    ],
    incidents: [
      `warning pod-crashing Pod kube-system/${podName('kubelet-csr-approver')}`,
    ],
    live: true,
  },
  {
    name: 'a node that is locked out is put down to its request',
    objects: [
      node('node-a', { silent: 50 }),
      csr('first', CLIENT, A, 20, 'Pending', {
        username: 'system:serviceaccount:mco:node-bootstrapper',
      }),
    ],
    incidents: ['warning csr-pending CertificateSigningRequest first'],
    says: ['its certificate has expired', 'node-a has stopped reporting'],
  },
  {
    name: 'an unready node is not put down to its serving request',
    objects: [
      node('node-a', {
        conditions: [
          condition(
            'Ready',
            'False',
            50,
            'KubeletNotReady',
            'PLEG is not healthy',
          ),
        ],
      }),
      csr('first', SERVING, A, 30),
    ],
    incidents: [
      'warning csr-pending CertificateSigningRequest first',
      'warning node-not-ready Node node-a',
    ],
  },
  {
    name: 'nobody serves a signer',
    objects: [csr('first', 'example.com/apps', 'ledger', 30, 'Approved')],
    incidents: ['warning csr-unissued CertificateSigningRequest first'],
    says: ['example.com/apps'],
  },
  {
    name: 'repeated denials are one incident, flood and all',
    objects: Array.from({ length: 40 }, (_, i) =>
      csr(`try-${i}`, SERVING, A, 20 - i / 2, 'Denied', {
        message: 'name does not resolve',
      }),
    ),
    incidents: ['warning csr-denied CertificateSigningRequest try-39'],
    says: ['name does not resolve'],
  },
  {
    name: 'a request that a person denied alerts nobody',
    objects: [
      csr('first', 'kube-apiserver-client', 'visitor', 30, 'Denied', {
        reason: 'KubectlDeny',
      }),
    ],
    incidents: ['info csr-denied CertificateSigningRequest first'],
  },
  {
    name: 'the signer refuses a request',
    objects: [
      csr('first', SERVING, 'ledger', 30, 'Failed', {
        reason: 'SignerValidationFailure',
      }),
    ],
    incidents: ['warning csr-failed CertificateSigningRequest first'],
    says: ['SignerValidationFailure'],
  },
  {
    name: 'issued requests keep coming',
    objects: Array.from({ length: 40 }, (_, i) =>
      csr(`try-${i}`, CLIENT, A, 40 - i, 'Issued'),
    ),
    incidents: ['warning csr-flood CertificateSigningRequest try-39'],
  },
  {
    name: 'a node asks in the name of another',
    objects: [
      csr('first', SERVING, A, 30, 'Pending', {
        username: 'system:node:node-b',
      }),
    ],
    incidents: [
      'warning csr-requester-mismatch CertificateSigningRequest first',
    ],
  },
  {
    name: 'a CA bundle has expired',
    objects: trusting(60),
    incidents: [
      'critical ca-bundle-expired ValidatingWebhookConfiguration policy',
    ],
  },
  {
    name: 'a CA bundle ends in two days',
    objects: trusting(-2 * 24 * 60),
    incidents: [
      'warning ca-bundle-expiring ValidatingWebhookConfiguration policy',
    ],
  },
  {
    name: 'a retired CA beside a valid one is quiet',
    objects: trusting(60, -YEAR),
  },
  {
    name: 'a metrics server that cannot scrape is put down to the serving requests',
    objects: [
      app('kube-system/metrics', [is.unready(40)], {
        spec: {
          containers: [{ name: 'main', image: 'example.com/metrics-server' }],
        },
      }),
      service('kube-system/metrics', false),
      csr('first', SERVING, A, 30),
    ],
    incidents: ['warning csr-pending CertificateSigningRequest first'],
  },
  {
    name: 'an approver that is scaled to zero is named',
    objects: [app('tools/csr-approver', []), csr('first', SERVING, A, 30)],
    incidents: ['warning csr-pending CertificateSigningRequest first'],
    says: ['Deployment tools/csr-approver is scaled to zero'],
  },
  {
    name: "a provider's dead approver explains its requests",
    objects: [
      lease('kube-system/cloud-certificates-controller', 'host-1', 50),
      csr('first', SERVING, A, 30),
    ],
    incidents: [
      'warning leader-lease-expired Lease kube-system/cloud-certificates-controller',
    ],
  },
];
