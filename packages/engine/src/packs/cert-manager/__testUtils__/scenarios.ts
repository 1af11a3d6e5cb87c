import { component } from '../../../__testUtils__/component';
import {
  ago,
  condition,
  is,
  object,
  podName,
  app,
  warning,
} from '../../../__testUtils__/objects';

const API = 'cert-manager.io/v1';
const ACME = 'acme.cert-manager.io/v1';
const DAYS = 24 * 60;
const issuerRef = { kind: 'ClusterIssuer', name: 'public' };
const ready = condition('Ready', 'True', 60 * DAYS, 'Ready');
const ownedBy = (apiVersion, kind, id) => ({
  ownerReferences: [{ apiVersion, kind, name: id.split('/')[1] }],
});

const issuer = (state = ready, spec = {}) =>
  object(API, 'ClusterIssuer', 'public', {
    spec,
    status: { conditions: [state] },
  });

/** Its renewal was due `due` minutes ago, with 30 days left then. */
const certificate = (id, due, ...conditions) =>
  object(API, 'Certificate', id, {
    spec: { secretName: id.split('/')[1], issuerRef },
    status: {
      conditions: [ready, ...conditions],
      renewalTime: ago(due),
      notAfter: ago(due - 30 * DAYS),
    },
  });

const request = (id, age, message, reason = 'Pending') =>
  object(API, 'CertificateRequest', `${id}-2`, {
    age,
    metadata: ownedBy(API, 'Certificate', id),
    spec: { issuerRef },
    status: { conditions: [condition('Ready', 'False', age, reason, message)] },
  });

const issuing = age => condition('Issuing', 'True', age, 'Renewing');

const challenge = (id, age, type, presented, reason) =>
  object(ACME, 'Challenge', `${id}-2-7-1`, {
    age,
    metadata: ownedBy(ACME, 'Order', `${id}-2-7`),
    spec: { issuerRef, type },
    status: { state: 'pending', presented, reason },
  });

const renewal = (id, age, ...how) => [
  certificate(id, age, issuing(age)),
  request(
    id,
    age,
    `Waiting on certificate issuance from order ${id}-2-7: "pending"`,
  ),
  challenge(id, age, ...how),
];
const NOT_SERVED = [
  'HTTP-01',
  true,
  "Waiting for HTTP-01 challenge propagation: wrong status code '403', expected '200'",
];
const controller = statuses => component('certs/cert-manager', statuses);

export const scenarios = [
  {
    name: 'a renewal under way, and the failed request of a certificate that has since been issued, are quiet',
    objects: [
      issuer(),
      renewal(
        'kube-system/wildcard',
        4,
        'DNS-01',
        true,
        'Waiting for DNS-01 challenge propagation',
      ),
      certificate('shop/web', -20 * DAYS),
      request('shop/web', 9 * DAYS, 'order is in "invalid" state', 'Failed'),
    ],
  },
  {
    name: "a DNS provider that refuses is the issuer's fault, although that is Ready",
    objects: [
      issuer(),
      renewal('shop/web', 20 * DAYS, 'DNS-01', false, 'cannot list zones'),
      warning(
        'Challenge',
        'shop/web-2-7-1',
        'PresentError',
        'cannot list zones: 403 token revoked',
        { apiVersion: ACME },
      ),
    ],
    incidents: ['warning issuer-failing ClusterIssuer public'],
    says: ['token revoked', 'expires at 2026-03-11'],
  },
  {
    name: "a host that does not serve its token is its owner's trouble, and the platform's own warns",
    objects: [
      issuer(),
      renewal('shop/web', 20 * DAYS, ...NOT_SERVED),
      renewal('kube-system/console', 90, ...NOT_SERVED),
    ],
    incidents: [
      'info certificate-stuck Certificate shop/web',
      'warning certificate-stuck Certificate kube-system/console',
    ],
    says: ['Challenge shop/web-2-7-1 is pending', 'wrong status code'],
  },
  {
    name: 'the same error of three tenants lies with their issuer',
    objects: [
      issuer(),
      ['a', 'b', 'c'].map(each =>
        renewal(`team-${each}/web`, 300, ...NOT_SERVED),
      ),
    ],
    incidents: ['warning shared-error ClusterIssuer public'],
  },
  {
    name: 'names that their owners have given up are not',
    objects: [
      issuer(),
      ['a', 'b', 'c'].map(each =>
        renewal(
          `team-${each}/web`,
          300,
          'HTTP-01',
          true,
          'failed to perform self check GET request: lookup old.example.com: no such host',
        ),
      ),
    ],
    incidents: ['a', 'b', 'c'].map(
      each => `info certificate-stuck Certificate team-${each}/web`,
    ),
  },
  {
    name: "a record that cannot be removed is the issuer's fault",
    objects: [
      issuer(),
      renewal('shop/web', 300, 'DNS-01').map(each =>
        each.kind === 'Challenge'
          ? {
              ...each,
              status: {
                state: 'valid',
                presented: true,
                processing: true,
                reason: 'no such zone',
              },
            }
          : each,
      ),
    ],
    incidents: ['warning issuer-failing ClusterIssuer public'],
    says: ['no such zone'],
  },
  {
    name: 'an issuer that is not ready explains its certificates, and the pod that lacks one',
    objects: [
      issuer(
        condition(
          'Ready',
          'False',
          90,
          'ErrGetKeyPair',
          'secret "root" not found',
        ),
      ),
      object(API, 'Certificate', 'shop/web', {
        spec: { secretName: 'web-tls', issuerRef },
        status: {
          conditions: [
            condition('Ready', 'False', 60, 'DoesNotExist'),
            issuing(60),
          ],
        },
      }),
      request(
        'shop/web',
        60,
        'Referenced issuer does not have a Ready status condition',
      ),
      app('shop/web', [is.waiting(60, 'ContainerCreating')]),
      warning(
        'Pod',
        `shop/${podName('web')}`,
        'FailedMount',
        'MountVolume.SetUp failed for volume "tls" : secret "web-tls" not found',
      ),
    ],
    incidents: ['warning issuer-not-ready ClusterIssuer public'],
    says: ['secret "root" not found', 'has not been issued'],
  },
  {
    name: 'a controller that is scaled to zero is a fault before anything is due',
    objects: [controller([]), issuer(), certificate('shop/web', -20 * DAYS)],
    incidents: ['warning workload-down Deployment certs/cert-manager'],
  },
  {
    name: 'a controller that runs and starts no renewal is blamed',
    objects: [
      controller([is.ready()]),
      issuer(),
      ['a', 'b', 'c'].map(each => certificate(`team-${each}/web`, 2 * DAYS)),
    ],
    incidents: ['warning certificate-stuck Deployment certs/cert-manager'],
    says: ['leaves 3 objects unattended'],
  },
  {
    name: 'a challenge is judged by itself where no Certificate was read',
    objects: [challenge('shop/web', 300, ...NOT_SERVED)],
    incidents: ['info certificate-request-stuck Challenge shop/web-2-7-1'],
  },
  {
    name: 'tenants who each misspell the issuer in their own way',
    objects: [
      issuer(),
      ['mail', 'news', 'shop'].map(team => [
        object(API, 'Certificate', `${team}/web`, {
          age: 60,
          spec: { issuerRef: { ...issuerRef, name: `${team}-ca` } },
          status: {
            conditions: [condition('Ready', 'False', 60, 'DoesNotExist')],
          },
        }),
        request(
          `${team}/web`,
          60,
          `Referenced "ClusterIssuer" not found: clusterissuer.cert-manager.io "${team}-ca" not found`,
        ),
      ]),
    ],
    incidents: ['mail', 'news', 'shop'].map(
      team => `info certificate-stuck Certificate ${team}/web`,
    ),
  },
  {
    name: 'challenges that no ingress controller answers follow from its outage',
    objects: [
      issuer(),
      component('edge/traefik', [is.crashing(400)]),
      object('networking.k8s.io/v1', 'IngressClass', 'edge', {
        spec: { controller: 'traefik.io/ingress-controller' },
      }),
      ['a', 'b', 'c'].map(each =>
        renewal(`team-${each}/web`, 300, ...NOT_SERVED).map(step =>
          step.kind === 'Challenge'
            ? {
                ...step,
                spec: {
                  ...step.spec,
                  solver: { http01: { ingress: { class: 'edge' } } },
                },
              }
            : step,
        ),
      ),
    ],
    incidents: [`warning pod-crashing Pod edge/${podName('traefik')}`],
  },
];
