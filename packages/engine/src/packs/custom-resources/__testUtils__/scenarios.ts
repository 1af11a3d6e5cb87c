import {
  ago,
  app,
  condition,
  is,
  object,
  podName,
  warning,
} from '../../../__testUtils__/objects';

const API = 'example.com/v1';
const resource = (kind, id, conditions, rest = {}) =>
  object(API, kind, id, { status: { conditions }, ...rest });
const notReady = (age, message = 'no quorum') => [
  condition('Ready', 'False', age, 'NoQuorum', message),
];

export const scenarios = [
  {
    name: 'a resource that could not be read is judged by its Events',
    objects: [
      warning('Mesh', 'main', 'ReconcileError', 'peer b is gone', {
        apiVersion: API,
      }),
    ],
    incidents: ['warning event-recurring Mesh main'],
  },
  {
    name: "the cluster's or the platform's resource warns, and a tenant's own is information",
    objects: [
      resource('Mesh', 'main', [
        condition('Ready', 'True', 600),
        condition('Degraded', 'True', 10, 'PeerLost', 'peer b is gone'),
      ]),
      resource('Cache', 'kube-system/shared', notReady(40)),
      resource('Cache', 'shop/cart', notReady(40)),
    ],
    incidents: [
      'info resource-unwell Cache shop/cart',
      'warning resource-unwell Cache kube-system/shared',
      'warning resource-unwell Mesh main',
    ],
    says: ['reports Degraded=True (PeerLost): “peer b is gone”'],
  },
  {
    name: 'what a resource refers to explains it, and its Events',
    objects: [
      resource('Account', 'cloud', [
        condition('Ready', 'False', 50, 'LoginFailed', 'key revoked'),
      ]),
      resource('Bucket', 'shop/media', notReady(40, 'cannot sync'), {
        spec: { accountRef: { kind: 'Account', name: 'cloud' } },
      }),
      warning('Bucket', 'shop/media', 'SyncFailed', 'not logged in', {
        apiVersion: API,
      }),
    ],
    incidents: ['warning resource-unwell Account cloud'],
    says: ['key revoked', 'Bucket shop/media'],
  },
  {
    name: 'a workload that a resource owns explains it',
    objects: [
      resource('Mesh', 'main', notReady(40)),
      app('mesh/agent', [is.crashing(60)]).map(each =>
        each.kind === 'Deployment'
          ? {
              ...each,
              metadata: {
                ...each.metadata,
                ownerReferences: [
                  { apiVersion: API, kind: 'Mesh', name: 'main' },
                ],
              },
            }
          : each,
      ),
    ],
    incidents: [`warning pod-crashing Pod mesh/${podName('agent')}`],
  },
  {
    name: 'a deletion that hangs names its finalizer',
    objects: [
      resource('Mesh', 'old', [], {
        metadata: {
          deletionTimestamp: ago(90),
          finalizers: ['example.com/cleanup'],
        },
      }),
    ],
    incidents: ['warning resource-unwell Mesh old'],
    says: ['held by example.com/cleanup'],
  },
  {
    name: "last week's failed run alerts nobody",
    objects: [
      object(API, 'Backup', 'kube-system/nightly', {
        status: { phase: 'Failed', completionTimestamp: ago(9000) },
      }),
    ],
    incidents: ['info resource-unwell Backup kube-system/nightly'],
  },
  {
    name: 'resources that are well, paused, starting or being deleted are quiet',
    objects: [
      resource('Mesh', 'well', [
        condition('Ready', 'True', 600),
        condition('Degraded', 'False', 600),
      ]),
      resource('Mesh', 'paused', notReady(600), { spec: { suspend: true } }),
      resource('Mesh', 'new', notReady(5)),
      resource('Mesh', 'upgrading', [
        ...notReady(40),
        condition('Reconciling', 'True', 40),
      ]),
      resource('Mesh', 'leaving', notReady(600), {
        metadata: {
          deletionTimestamp: ago(10),
          finalizers: ['example.com/cleanup'],
        },
      }),
    ],
  },
  {
    name: 'an operator in the namespace that is named for its API, and a tenant of the same shape',
    objects: [
      resource('Widget', 'shop/one', [condition('Ready', 'True', 90)]),
      app('example-system/widget-operator', [is.crashing(60)]),
      app('shop/order-controller', [is.crashing(60)]),
    ],
    incidents: [
      `info pod-crashing Pod shop/${podName('order-controller')}`,
      `warning pod-crashing Pod example-system/${podName('widget-operator')}`,
    ],
  },
];
