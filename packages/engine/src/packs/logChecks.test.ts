import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ClusterState } from '../core/ClusterState';
import { describeRef } from '../core/refs';
import { judge } from '../judge/judge';
import { Namespace } from '../model/kinds/core';
import { logChecksIn } from '../model/logs/judgeLogs';
import {
  digestOf,
  iso,
  json,
  klog,
  logfmt,
  repeat,
  routine,
  START,
  webhookError,
} from '../sources/log/__testUtils__/logs';
import { findRunbook } from '../sources/runbookLibrary';
import { builtIn } from '.';

function verdictOn(
  lines: string[],
  now = START,
  pod?: { kind: string; name: string },
) {
  const state = new ClusterState(builtIn);
  state.logs.push(digestOf(lines, { referenceTime: now, pod }));
  return judge(state, now);
}

/** After a healthy start, so that the log is more than an excerpt. */
const verdictAfterStart = (lines: string[]) =>
  verdictOn([...routine(-600, -1), ...lines]);

/** The message every 30 s for five minutes. */
const often = (message: string, level?: string) =>
  repeat(10, 30, s => klog(s, message, level));

const LEASE_URL =
  'https://10.0.0.1:443/apis/coordination.k8s.io/v1/namespaces/ops/leases/lock?timeout=5s';
const wanted = (s: number) =>
  klog(s, 'attempting to acquire leader lease ops/lock...', 'I');
const acquired = (s: number) =>
  klog(s, 'successfully acquired lease ops/lock', 'I');
const lost = (s: number, error: string) => [
  klog(s, `Failed to update lock: ${error}`),
  klog(
    s + 1,
    'failed to renew lease ops/lock: timed out waiting for the condition',
    'I',
  ),
  klog(s + 1, 'leaderelection lost', 'F'),
];
const denial = (user: string, what: string) =>
  `is forbidden: User "${user}" cannot get resource "${what}" in API group "" in the namespace "ops"`;
const event = (
  s: number,
  object: string,
  type: string,
  reason: string,
  message: string,
) => {
  const [kind, namespace, name] = object.split('/');
  return klog(
    s,
    `Event(v1.ObjectReference{Kind:"${kind}", Namespace:"${namespace}", Name:"${name}", UID:"1"}): type: '${type}' reason: '${reason}' ${message}`,
    'I',
  );
};
const CSV = 'ClusterServiceVersion/ops/db.v1';
const installed = (s: number) =>
  event(
    s,
    CSV,
    'Normal',
    'InstallSucceeded',
    'install strategy completed with no errors',
  );
const catalogState = (s: number, state: string) =>
  logfmt(s, `state.Key.Namespace=olm state.Key.Name=hub state.State=${state}`);
const trace = (
  s: number,
  operation: string,
  ms: number,
  ...steps: string[]
) => [
  klog(
    s,
    `Trace[7]: "${operation}" resource:pods,verb:X (10-Jun-2026 09:00:00.000) (total time: ${ms}ms):`,
    'I',
  ),
  ...steps.map(step => `Trace[7]: ${step} (09:00:00.000)`),
  `Trace[7]: [${ms}ms] [${ms}ms] END`,
];
const kubelet = (s: number, message: string, level?: string) =>
  `Jun 10 ${iso(s).slice(11, 19)} worker-7 kubelet[9]: ${klog(s, message, level)}`;
const failedScrape = (s: number, node: string) =>
  klog(
    s,
    `"Failed to scrape node" err="Get \\"https://10.0.0.9:10250/metrics/resource\\": remote error: tls: internal error" node="${node}"`,
  );
const unreadCatalog = (s: number, name: string) =>
  klog(
    s,
    `sync "ops" failed: error using catalogsource olm/${name}: rpc error: code = Unavailable`,
  );
const ETCD_REFUSED =
  '[core] grpc: addrConn.createTransport failed to connect to {Addr: "127.0.0.1:2379", }. Err: connection error: desc = "transport: Error while dialing: dial tcp 127.0.0.1:2379: connect: connection refused"';
const EXPIRED = 'x509: certificate has expired or is not yet valid';
/** klog's structured form: a message, then keys and values. */
const structured = (message: string, fields: Record<string, string>) =>
  [
    JSON.stringify(message),
    ...Object.entries(fields).map(
      ([key, value]) => `${key}=${JSON.stringify(value)}`,
    ),
  ].join(' ');
const unhandled = (err: string) =>
  structured('Unhandled Error', { err, logger: 'UnhandledError' });
/** With --logging-format=json. An error has no `v`. */
const kubeJson = (s: number, msg: string, fields = {}) =>
  JSON.stringify({ ts: START + s * 1000, caller: 'a/b.go:1', msg, ...fields });
const compacted = (s: number) =>
  json(s, 'compact tree index', { level: 'info', caller: 'mvcc/index.go:1' });
const unhealthy = (s: number, reason: string) =>
  json(s, 'Health check error', { level: 'error', path: '/readyz', reason });
const noSpace = (s: number) =>
  json(s, 'message exceeded backend quota; raising alarm', {
    caller: 'etcdserver/server.go:1',
    error: 'etcdserver: no space',
  });
const upgrading = (s: number) =>
  event(
    s,
    'Namespace//ops',
    'Warning',
    'ResolutionFailed',
    'constraints not satisfiable: @existing/ops//db.v1 and @existing/ops//db.v2 originate from package db, clusterserviceversion db.v1 exists and is not referenced by a subscription, subscription db requires @existing/ops//db.v2',
  );
/** OLM's eight tries, which are over in a second or so. */
const retried = (item: string, error: string) =>
  repeat(8, 0.15, s => klog(s, unhandled(`sync "${item}" failed: ${error}`)));
const UNAVAILABLE = 'the server is currently unable to handle the request';

const FAULTS: [
  name: string,
  lines: string[],
  check: string,
  cause: string,
  says: string,
][] = [
  [
    'a webhook with an expired certificate, as a client sees it',
    often(`sync failed with Internal error occurred: ${webhookError(EXPIRED)}`),
    'log-webhook-failing',
    'Webhook pods.guard.test',
    'fails closed',
  ],
  [
    'two webhooks on one server',
    repeat(3, 30, s =>
      ['a.test', 'b.test'].map(name => klog(s, webhookError('EOF', name))),
    ),
    'log-webhook-failing',
    'Webhook a.test',
    'b.test',
  ],
  [
    'a webhook that fails open, counting each pair of lines once',
    repeat(3, 30, s => [
      klog(
        s,
        `Failed calling webhook, failing open pods.guard.test: ${webhookError()}`,
        'W',
      ),
      klog(s, webhookError()),
    ]),
    'log-webhook-failing',
    'Webhook pods.guard.test',
    'Logged 3 times',
  ],
  [
    'time spent in a webhook inside a storage call',
    repeat(4, 30, s =>
      trace(
        s,
        'Update',
        9100,
        '["GuaranteedUpdate etcd3" key:/pods/a 9090ms',
        ' ["Call validating webhook" configuration:c,webhook:slow.test,resource:pods 9000ms',
      ),
    ),
    'log-webhook-slow',
    'Webhook slow.test',
    '9.0 s',
  ],
  [
    'a conversion webhook',
    often(
      'failed to list shop.test/v1, Kind=Policy: conversion webhook for shop.test/v2, Kind=Policy failed: Post "https://convert.shop.svc:443/convert": service "convert" not found; reinitializing...',
    ),
    'log-conversion-failing',
    'Service shop/convert',
    'policies.shop.test',
  ],
  [
    'an aggregated API, as discovery sees it',
    often(
      'unable to retrieve the complete list of server APIs: stats.test/v1beta1: stale GroupVersion discovery: stats.test/v1beta1, stats.test/v1beta2: the server is currently unable to handle the request',
    ),
    'log-apiservice-unavailable',
    'APIService v1beta1.stats.test',
    'v1beta2.stats.test',
  ],
  [
    'an aggregated API that fails its probe',
    often(
      'v1.stats.test failed with: failing or missing response from https://10.1.1.1:443/apis/stats.test/v1: Get "https://10.1.1.1:443/apis/stats.test/v1": context deadline exceeded',
    ),
    'log-apiservice-unavailable',
    'APIService v1.stats.test',
    'time out',
  ],
  [
    'slow storage in traces',
    repeat(3, 30, s =>
      trace(
        s,
        'Create',
        1500,
        '["Create etcd3" key:/pods/a 1490ms',
        ' ---"Txn call succeeded" 1480ms',
      ),
    ),
    'log-etcd-slow',
    'Component etcd',
    'create pods',
  ],
  [
    'a slow disk behind lost leaders, in capnslog',
    repeat(5, 90, s =>
      [
        'W | wal: sync duration of 1m2.5s, expected less than 1s',
        'I | raft: raft.node: a1 lost leader b2 at term 4',
      ].map(text => `${iso(s).replace('T', ' ').slice(0, -1)} ${text}`),
    ),
    'log-etcd-slow-disk',
    'Component etcd',
    '62.5 s',
  ],
  [
    'a stream of requests that are a little slow',
    repeat(40, 3, s =>
      json(s, 'apply request took too long', { took: '240.1ms' }),
    ),
    'log-etcd-lagging',
    'Component etcd',
    '240 ms',
  ],
  [
    'a full etcd',
    often(
      '"Failed to update lease" err="etcdserver: mvcc: database space exceeded"',
    ),
    'log-etcd-full',
    'Component etcd',
    'database space exceeded',
  ],
  [
    'elections that fail',
    repeat(5, 2, s => json(s, 'a1 is starting a new election at term 9')),
    'log-etcd-no-leader',
    'Component etcd',
    'no leader',
  ],
  [
    'an etcd that refuses connections',
    often(ETCD_REFUSED, 'W'),
    'log-etcd-unreachable',
    'Component etcd',
    '127.0.0.1:2379',
  ],
  [
    'a dead etcd peer',
    repeat(20, 5, s =>
      json(s, 'prober detected unhealthy status', {
        'remote-peer-id': 'b2',
        error: 'dial tcp 10.0.0.2:2380: i/o timeout',
      }),
    ),
    'log-etcd-peer-down',
    'Component etcd',
    'b2',
  ],
  [
    'leadership lost to etcd',
    [acquired(0), ...lost(60, 'etcdserver: request timed out')],
    'log-etcd-timeouts',
    'Component etcd',
    'ops/lock was lost',
  ],
  [
    'leadership lost to a webhook',
    [acquired(0), ...lost(60, webhookError('context deadline exceeded'))],
    'log-webhook-failing',
    'Webhook pods.guard.test',
    'ops/lock was lost',
  ],
  [
    'leadership lost, in the wording of 1.35',
    [
      ...repeat(4, 2, s =>
        klog(
          s,
          `"Error retrieving lease lock" err=${JSON.stringify(`Get "${LEASE_URL}": connection refused`)} lock="ops/lock"`,
        ),
      ),
      ...repeat(3, 1, s =>
        klog(
          7 + s,
          'failed to list *v1.Pod: Get "https://10.0.0.1:443/api/v1/pods": connection refused',
        ),
      ),
      klog(
        10,
        '"Failed to renew lease" lock="ops/lock" err="context deadline exceeded"',
        'I',
      ),
      json(10, 'Stopping and waiting for leader election runnables'),
      json(10, 'problem running manager', { error: 'leader election lost' }),
    ],
    'log-leadership-lost',
    'Lease ops/lock',
    'Logged once',
  ],
  [
    'leadership that flaps, though it is held at the end',
    repeat(3, 400, s => [
      ...lost(s, `Put "${LEASE_URL}": context deadline exceeded`),
      wanted(s + 5),
      acquired(s + 25),
    ]),
    'log-leadership-lost',
    'Lease ops/lock',
    'keeps being lost',
  ],
  [
    'a candidate without credentials',
    often('error retrieving resource lock ops/lock: Unauthorized'),
    'log-lease-failing',
    'Lease ops/lock',
    'credentials are rejected',
  ],
  [
    'a forbidden lease, with other denials of that account',
    repeat(5, 30, s => [
      klog(
        s,
        `error retrieving resource lock ops/lock: leases "lock" ${denial('system:serviceaccount:ops:bot', 'leases')}`,
      ),
      klog(
        s,
        `failed to list *v1.Pod: pods ${denial('system:serviceaccount:ops:bot', 'pods')}`,
      ),
    ]),
    'log-lease-forbidden',
    'ServiceAccount ops/bot',
    'get leases',
  ],
  [
    'an RBAC denial',
    often(
      `failed to list *v1.Pod: pods ${denial('system:serviceaccount:ops:bot', 'pods')}`,
    ),
    'log-forbidden',
    'ServiceAccount ops/bot',
    'get pods in ops',
  ],
  [
    'an unreachable API server',
    often(
      'failed to list *v1.Pod: Get "https://10.0.0.1:443/api/v1/pods": dial tcp 10.0.0.1:443: i/o timeout',
    ),
    'log-api-unreachable',
    'Component kube-apiserver',
    '10.0.0.1:443',
  ],
  [
    'rejected credentials',
    often('Failed to watch *v1.Pod: failed to list *v1.Pod: Unauthorized'),
    'log-api-unauthorized',
    'Component kube-apiserver',
    'Unauthorized',
  ],
  [
    'an expired client certificate',
    often(`"Unable to authenticate the request" err="${EXPIRED}"`),
    'log-certificate-invalid',
    'Component kube-apiserver',
    'client certificate',
  ],
  [
    'a dead resolver',
    often(
      'grpc: addrConn.createTransport failed to connect to {hub.olm.svc:50051}. Err: transport: dial tcp: lookup hub.olm.svc on 10.96.0.10:53: read udp: i/o timeout',
    ),
    'log-dns-failing',
    'Component dns',
    'Catalog olm/hub',
  ],
  [
    "a kubelet's expired certificate, with all that follows",
    repeat(5, 10, s => [
      kubelet(s, '"Current certificate is expired"'),
      kubelet(
        s,
        '"Failed to ensure lease exists, will retry" err="Unauthorized"',
      ),
      kubelet(s, 'Failed to list *v1.Node: Unauthorized'),
    ]),
    'log-kubelet-certificate-expired',
    'Node worker-7',
    'expired',
  ],
  [
    'a kubelet that evicts pods',
    repeat(5, 10, s =>
      kubelet(
        s,
        structured('Eviction manager: must evict pod(s) to reclaim', {
          resourceName: 'memory',
        }),
        'I',
      ),
    ),
    'log-node-evicting',
    'Node worker-7',
    'lack of memory',
  ],
  [
    'an etcd member that was removed',
    [
      JSON.stringify({
        level: 'warn',
        ts: iso(0),
        msg: 'data-dir used by this member must be removed',
      }),
    ],
    'log-crash',
    'Component process',
    'must be removed',
  ],
  [
    'a kubelet that is cut off',
    often(
      '"Failed to update lease" err="Put \\"https://api:6443/apis/coordination.k8s.io/v1/namespaces/kube-node-lease/leases/edge-2?timeout=10s\\": no route to host"',
    ),
    'log-node-heartbeat-failing',
    'Node edge-2',
    'no route',
  ],
  [
    'a serving certificate that nobody approves',
    repeat(10, 15, s =>
      kubelet(
        s,
        'http: TLS handshake error from 10.0.0.9:1: no serving certificate available for the kubelet',
      ),
    ),
    'log-csr-unsigned',
    'CertificateSigningRequest unnamed',
    'kubernetes.io/kubelet-serving',
  ],
  [
    'kubelets that a scraper cannot shake hands with',
    repeat(10, 60, s => [failedScrape(s, 'edge-1'), failedScrape(s, 'edge-2')]),
    'log-kubelet-tls-failing',
    'CertificateSigningRequest unnamed',
    'nodes edge-1 and edge-2',
  ],
  [
    'a catalog that stays down while another is READY',
    repeat(5, 60, s => [
      unreadCatalog(s, 'mirror'),
      catalogState(s + 5, 'READY'),
    ]),
    'log-catalog-unreachable',
    'CatalogSource olm/mirror',
    'cannot resolve namespace ops',
  ],
  [
    "the machine approver's limit",
    [
      klog(
        0,
        'csr-aaaaa: Pending CSRs: 130; Max pending allowed: 106. Ignoring all CSRs as too many recent pending CSRs seen',
      ),
    ],
    'log-approver-limit',
    'Component machine-approver',
    '106',
  ],
  [
    'requests without a Machine',
    repeat(3, 900, s => [
      klog(
        s,
        `csr-a${1000 + s}: failed to find machine for node edge-2, cannot approve`,
      ),
      klog(s, `csr-a${1000 + s}: CSR not authorized`, 'I'),
    ]),
    'log-csr-refused',
    'CertificateSigningRequest csr-a2800',
    'failed to find machine for node edge-2',
  ],
  [
    "ovnkube-identity's denials",
    repeat(2, 120, s => [
      klog(
        s,
        `"The CSR \\"csr-b${1000 + s}\\" has been denied: lifetime is too long" logger="events" reason="CSRDenied"`,
        'I',
      ),
      klog(
        s,
        `Finished syncing CSR csr-b${1000 + s} for edge-2 node in 9ms`,
        'I',
      ),
    ]),
    'log-csr-denied',
    'CertificateSigningRequest csr-b1120',
    'node edge-2',
  ],
  [
    "an add-on's denials",
    repeat(3, 30, s =>
      json(s, 'Denying kubelet-serving CSR. Reason:name is not allowed', {
        name: 'csr-ccccc',
      }),
    ),
    'log-csr-denied',
    'CertificateSigningRequest csr-ccccc',
    '“name is not allowed”',
  ],
  [
    'a CSV that loops for a missing object, though it has just succeeded',
    repeat(4, 10, s => [
      event(
        s,
        CSV,
        'Warning',
        'APIServiceResourceIssue',
        'serviceaccount "db" not found',
      ),
      installed(s + 8),
    ]),
    'log-csv-failed',
    'ServiceAccount ops/db',
    'keeps failing',
  ],
  [
    'a CSV that failed once and stays so',
    [
      event(
        0,
        CSV,
        'Warning',
        'UnsupportedOperatorGroup',
        'OwnNamespace InstallModeType not supported',
      ),
      ...routine(1, 1200),
    ],
    'log-csv-failed',
    'ClusterServiceVersion ops/db.v1',
    'OwnNamespace',
  ],
  [
    'a CSV that waits for a failed plan',
    [
      klog(
        0,
        'sync {"update" "ops/install-x1y2z"} failed: risk of data loss updating "dbs.shop.test"',
      ),
      logfmt(1, 'syncing', 'ip=install-x1y2z namespace=ops phase=Failed'),
      ...repeat(5, 30, s =>
        logfmt(
          s + 2,
          'requirements were not met',
          'csv=db.v1 namespace=ops phase=Pending',
        ),
      ),
    ],
    'log-installplan-failed',
    'InstallPlan ops/install-x1y2z',
    'db.v1 waits',
  ],
  [
    'a left-over CSV',
    repeat(2, 60, s =>
      event(
        s,
        'Namespace//ops',
        'Warning',
        'ResolutionFailed',
        'constraints not satisfiable: subscription db exists, clusterserviceversion db.v1 exists and is not referenced by a subscription',
      ),
    ),
    'log-resolution-failed',
    'ClusterServiceVersion ops/db.v1',
    'not referenced',
  ],
  ...[
    'failed to populate resolver cache from source hub/olm',
    'error using catalogsource olm/hub',
  ].map((error): (typeof FAULTS)[number] => [
    `a catalog that blocks two namespaces: ${error}`,
    repeat(5, 30, s =>
      ['a', 'b'].map(each =>
        klog(
          s,
          `sync "${each}" failed: ${error}: rpc error: code = Unavailable`,
        ),
      ),
    ),
    'log-catalog-unreachable',
    'CatalogSource olm/hub',
    'cannot resolve namespace b',
  ]),
  [
    'a catalog that never gets READY',
    [catalogState(0, 'TRANSIENT_FAILURE'), ...routine(1, 900)],
    'log-catalog-unreachable',
    'CatalogSource olm/hub',
    'TRANSIENT_FAILURE',
  ],
  [
    'a missing OperatorGroup',
    often('sync "ops" failed: found 0 operatorGroups, expected 1'),
    'log-operatorgroup',
    'Namespace ops',
    'no OperatorGroup',
  ],
  [
    'a bundle that is not unpacked',
    [
      logfmt(
        0,
        'bundle unpacking failed. Reason: DeadlineExceeded, Message: too long',
        'namespace=ops',
      ),
    ],
    'log-bundle-unpack-failed',
    'Namespace ops',
    'DeadlineExceeded',
  ],
  [
    'an extension without a bundle',
    often(
      '"Reconciler error" err="no bundles found for package \\"db\\"" controllerKind="ClusterExtension" name="db"',
    ),
    'log-clusterextension-failing',
    'ClusterExtension db',
    'no bundles found',
  ],
  [
    'a panic at the end',
    ['panic: runtime error: index out of range', 'goroutine 1 [running]:'],
    'log-crash',
    'Component process',
    'index out of range',
  ],
  ...Object.entries({
    "3.5's alarm": json(0, 'alarm raised', { alarm: 'CORRUPT' }),
    "3.6's hash check": json(0, 'Detected compaction hash mismatch', {
      level: 'error',
      'peer-ids': 'b2',
    }),
    'the periodic hash check': json(0, 'found hash mismatch'),
    '/readyz': unhealthy(
      0,
      '[-]data_corruption failed: alarm activated: CORRUPT\n',
    ),
  }).map(([name, line]): (typeof FAULTS)[number] => [
    `a corrupt etcd, by ${name}, though the log goes on for hours`,
    [
      line,
      json(9, 'alarm disarmed', { alarm: 'NOSPACE' }),
      ...routine(10, 7200),
    ],
    'log-etcd-corrupt',
    'Component etcd',
    'corrupt',
  ]),
  [
    'a corrupt etcd, as the API server sees it',
    often(
      unhandled(
        'apiserver received an error that is not an metav1.Status: etcdserver: corrupt cluster',
      ),
    ),
    'log-etcd-corrupt',
    'Component etcd',
    'corrupt cluster',
  ],
  [
    'a full etcd that was compacted, but not disarmed',
    [noSpace(0), compacted(600), ...routine(601, 7200)],
    'log-etcd-full',
    'Component etcd',
    'NOSPACE',
  ],
  ...Object.entries({
    "etcd's /readyz": (s: number) =>
      unhealthy(
        s,
        '[+]serializable_read ok\n[-]linearizable_read failed: context deadline exceeded\n',
      ),
    "etcd's /health": (s: number) =>
      json(s, 'serving /health false; Range fails', {
        error: 'context deadline exceeded',
      }),
    "the API server's /readyz": (s: number) => [
      klog(s, 'etcd check failed: readyz', 'I'),
      '[-]etcd failed: error getting data from etcd: context deadline exceeded',
    ],
  }).map(([name, lines]): (typeof FAULTS)[number] => [
    `time-outs in ${name}`,
    repeat(5, 10, lines),
    'log-etcd-timeouts',
    'Component etcd',
    'deadline exceeded',
  ]),
  [
    'reads that wait for their index',
    repeat(12, 5, s =>
      json(s, 'waiting for ReadIndex response took too long, retrying'),
    ),
    'log-etcd-slow',
    'Component etcd',
    'consistent reads',
  ],
  [
    'a member that starts without a quorum',
    repeat(5, 7, s =>
      json(s, 'failed to publish local member to cluster through raft', {
        error: 'context deadline exceeded',
      }),
    ),
    'log-etcd-no-leader',
    'Component etcd',
    'no leader',
  ],
  ...[
    structured("Couldn't get resource list", {
      err: UNAVAILABLE,
      groupVersion: 'stats.test/v1',
    }),
    structured("Couldn't get resource list", {
      err: UNAVAILABLE,
      gv: 'stats.test/v1',
    }),
    unhandled(
      'loading OpenAPI spec for "v1.stats.test" failed with: failed to download v1.stats.test: failed to retrieve openAPI spec, http error: ResponseCode: 401, Body: no',
    ),
    unhandled(
      'v1.stats.test failed with: timed out waiting for https://10.1.1.1:443/apis/stats.test/v1',
    ),
  ].map((message): (typeof FAULTS)[number] => [
    message,
    often(message),
    'log-apiservice-unavailable',
    'APIService v1.stats.test',
    'does not serve',
  ]),
  [
    'a webhook that fails without details',
    often(
      unhandled(
        'failed calling webhook "a.test"; no further details available',
      ),
    ),
    'log-webhook-failing',
    'Webhook a.test',
    'a.test',
  ],
  [
    'a lease in logfmt',
    repeat(5, 10, s =>
      logfmt(s, 'Failed to update lease', 'error=EOF lock=ops/lock'),
    ),
    'log-lease-failing',
    'Lease ops/lock',
    'EOF',
  ],
  [
    'a manager that exits at its first call',
    [
      `${iso(0)}\tERROR\tsetup\tunable to start manager\t{"error": "Get \\"https://10.0.0.1:443/api\\": i/o timeout"}`,
    ],
    'log-api-unreachable',
    'Component kube-apiserver',
    'The process exited',
  ],
  [
    'a kubelet that logs JSON',
    repeat(5, 10, s =>
      kubeJson(s, 'Unable to register node with API server', {
        node: { name: 'edge-2' },
        err: 'Unauthorized',
      }),
    ),
    'log-node-heartbeat-failing',
    'Node edge-2',
    'credentials are rejected',
  ],
  [
    'a kubelet that runs out of attempts',
    repeat(5, 10, s =>
      kubelet(
        s,
        structured('Will retry updating lease', {
          err: 'failed 5 attempts to update lease',
        }),
      ),
    ),
    'log-node-heartbeat-failing',
    'Node worker-7',
    '5 attempts',
  ],
  [
    "a kubelet's expired serving certificate, which is not its client certificate",
    repeat(5, 30, s =>
      kubelet(
        s,
        structured('Current certificate is expired', {
          logger: 'kubernetes.io/kubelet-serving',
        }),
        'I',
      ),
    ),
    'log-csr-unsigned',
    'CertificateSigningRequest unnamed',
    'serving certificate',
  ],
  ...[
    'failed to find machine with InternalDNS matching edge-2.test, cannot approve',
    'node edge-2.test already exists, cannot approve',
    'Serving Cert: No target machine for node "edge-2.test"',
  ].map((message): (typeof FAULTS)[number] => [
    `two requests, a quarter of an hour apart: ${message}`,
    repeat(2, 910, s => [
      klog(s, `csr-a${1000 + s}: ${message}`),
      klog(
        s,
        structured('Reconciler error', {
          err: 'could not reconcile CSR: could not authorize CSR: exhausted all authorization methods: unable to find machine for node',
          name: `csr-a${1000 + s}`,
        }),
      ),
    ]),
    'log-csr-refused',
    'CertificateSigningRequest csr-a1910',
    'requests of node edge-2.test ',
  ]),
  [
    "an add-on's provider checks",
    repeat(2, 910, s => [
      json(
        s,
        'CSR request did not pass the provider-specific tests. Reason: no such machine',
        { name: 'csr-ccccc' },
      ),
      json(s, 'The CSR is already approved|denied. Ignoring'),
    ]),
    'log-csr-denied',
    'CertificateSigningRequest csr-ccccc',
    '“no such machine”',
  ],
  [
    'OperatorGroups that OLM has given up on',
    [
      ...retried('/ops', 'found 2 operatorGroups, expected 1'),
      ...routine(2, 800),
    ],
    'log-operatorgroup',
    'Namespace ops',
    'more than one',
  ],
  [
    'a catalog that OLM has given up on, at the end of the log',
    retried(
      '/ops',
      'error using catalogsource olm/hub: no registry client established for catalogsource olm/hub',
    ),
    'log-catalog-unreachable',
    'CatalogSource olm/hub',
    'cannot resolve namespace ops',
  ],
  [
    'requirements that OLM has given up on',
    [...retried('ops/db.v1', 'requirements were not met'), ...routine(2, 800)],
    'log-csv-waiting',
    'ClusterServiceVersion ops/db.v1',
    'RequirementsNotMet',
  ],
  [
    'a failed unpack, by its Event on the Subscription',
    [
      event(
        0,
        'Subscription/ops/db',
        'Warning',
        'BundleUnpackFailed',
        'Bundle unpacking failed - DeadlineExceeded: too long. Auto-retry in ~5 min',
      ),
      logfmt(5, 'unpacking bundles', 'namespace=ops'),
    ],
    'log-bundle-unpack-failed',
    'Namespace ops',
    '“Bundle unpacking failed - DeadlineExceeded: too long”',
  ],
  [
    'an upgrade that does not finish, and not the version that works',
    repeat(3, 960, upgrading),
    'log-resolution-failed',
    'ClusterServiceVersion ops/db.v2',
    'do not delete',
  ],
  [
    'a failed CSV, by an Event in JSON',
    [
      kubeJson(0, 'Event occurred', {
        v: 0,
        object: { name: 'db.v1', namespace: 'ops' },
        kind: 'ClusterServiceVersion',
        type: 'Warning',
        reason: 'InstallCheckFailed',
        message: 'install timeout',
      }),
    ],
    'log-csv-failed',
    'ClusterServiceVersion ops/db.v1',
    'install timeout',
  ],
];

const HEALTHY: [name: string, lines: string[]][] = [
  [
    'a standby',
    repeat(20, 30, s => [
      klog(s, 'lock is held by a and has not yet expired', 'I'),
      klog(s, 'failed to acquire lease ops/lock', 'I'),
    ]),
  ],
  [
    'lost races for a lease',
    often(
      'Failed to update lock optimitically: the object has been modified, falling back to slow path',
    ),
  ],
  [
    'a leader that is told to stop',
    [
      acquired(0),
      klog(
        60,
        'Received SIGTERM or SIGINT signal, shutting down controller.',
        'I',
      ),
      ...lost(60, 'context canceled'),
    ],
  ],
  ['one loss, then a new term', [...lost(0, 'EOF'), wanted(5), acquired(25)]],
  [
    'denials while the API server starts',
    [
      ...repeat(4, 1, s =>
        klog(
          s,
          `failed to list *v1.Pod: pods ${denial('system:kube-scheduler', 'pods')}`,
        ),
      ),
      klog(5, 'Caches are synced for client-ca', 'I'),
    ],
  ],
  [
    'a webhook that denies',
    often('admission webhook "pods.guard.test" denied the request: no'),
  ],
  [
    'callers that hang up on a webhook',
    often(webhookError('context canceled')),
  ],
  ['one failed webhook call', [klog(0, webhookError())]],
  [
    'a webhook that failed until ten minutes ago',
    [...often(webhookError()), ...routine(300, 900)],
  ],
  [
    'an aggregated API without resources or a document',
    [
      ...often(
        "couldn't get resource list for stats.test/v1: Got empty response for: stats.test/v1",
      ),
      ...often(
        'loading OpenAPI spec for "v1.stats.test" failed with: OpenAPI spec does not exist',
      ),
    ],
  ],
  [
    'an etcd that was late to start',
    [
      ...repeat(5, 1, s => klog(s, ETCD_REFUSED, 'W')),
      klog(9, 'Serving securely on [::]:6443', 'I'),
    ],
  ],
  [
    'one stall of etcd',
    [
      json(0, 'slow fdatasync', { took: '1.2s' }),
      ...repeat(9, 0.01, s =>
        json(s, 'apply request took too long', { took: '1.1s' }),
      ),
    ],
  ],
  [
    'an election that works',
    [
      ...repeat(3, 2, s => json(s, 'a1 is starting a new election at term 9')),
      json(7, 'raft.node: a1 elected leader a1 at term 10'),
    ],
  ],
  [
    'a cleared alarm',
    [
      json(0, 'alarm raised', { alarm: 'NOSPACE' }),
      json(90, 'alarm disarmed', { alarm: 'NOSPACE' }),
    ],
  ],
  [
    'large lists that are slow to send',
    repeat(12, 20, s =>
      trace(
        s,
        'List',
        3000,
        '---"Writing http response done" count:9000 2990ms',
      ),
    ),
  ],
  [
    'a request approved at its third try',
    [
      ...repeat(3, 2, s =>
        klog(s, 'csr-aaaaa: Serving Cert: No target machine for node "edge-2"'),
      ),
      klog(7, 'CSR csr-aaaaa approved', 'I'),
    ],
  ],
  [
    'one new node after another that cannot be scraped yet',
    repeat(8, 90, s => repeat(4, 15, t => failedScrape(s + t, `new-${s}`))),
  ],
  [
    'a resolution that fails for a moment at each poll of a catalog',
    repeat(4, 600, s => [
      catalogState(s, 'TRANSIENT_FAILURE'),
      unreadCatalog(s + 1, 'hub'),
      catalogState(s + 9, 'READY'),
    ]),
  ],
  [
    'a node that joins',
    [
      ...repeat(4, 2, s =>
        kubelet(
          s,
          '"Unable to register node with API server" err="Unauthorized" node="worker-7"',
        ),
      ),
      kubelet(9, '"Successfully registered node" node="worker-7"', 'I'),
    ],
  ],
  [
    'an install under way',
    [
      ...repeat(3, 5, s => [
        catalogState(s, 'TRANSIENT_FAILURE'),
        logfmt(s, 'requirements were not met', 'csv=db.v1 namespace=ops'),
      ]),
    ],
  ],
  [
    'an operator whose pod moved',
    [
      event(
        0,
        CSV,
        'Warning',
        'ComponentUnhealthy',
        'deployment "db" not available',
      ),
      installed(40),
    ],
  ],
  [
    'a catalog that is READY again, with a later slip',
    [
      catalogState(0, 'TRANSIENT_FAILURE'),
      catalogState(200, 'READY'),
      klog(230, `sync "olm/hub" failed: couldn't ensure registry server - EOF`),
      ...routine(231, 1200),
    ],
  ],
  [
    'a namespace that resolves in the end',
    [
      ...repeat(3, 30, s =>
        logfmt(
          s,
          'resolution failed',
          'error="constraints not satisfiable: x" namespace=ops',
        ),
      ),
      logfmt(
        99,
        'resolution caused subscription changes, creating installplan',
        'namespace=ops',
      ),
    ],
  ],
  ['an upgrade under way', repeat(5, 20, upgrading)],
  [
    'a full etcd that takes writes again',
    [noSpace(0), ...repeat(2, 300, s => compacted(600 + s))],
  ],
  [
    'a corrupt etcd that takes writes again',
    [
      json(0, 'found hash mismatch', { caller: 'etcdserver/corrupt.go:1' }),
      compacted(200),
    ],
  ],
  [
    'a namespace that gets its OperatorGroup',
    [
      ...retried('/ops', 'found 0 operatorGroups, expected 1'),
      logfmt(9, 'unpacking bundles', 'namespace=ops'),
    ],
  ],
  [
    'requirements that are met in the end',
    [
      ...retried('ops/db.v1', 'requirements were not met'),
      logfmt(
        9,
        'scheduling ClusterServiceVersion for install',
        'csv=db.v1 namespace=ops',
      ),
      ...routine(10, 600),
    ],
  ],
  [
    "a catalog's polls",
    repeat(8, 120, s =>
      logfmt(
        s,
        'error ensuring registry server: could not ensure update pod',
        'error="catalog polling: hub not ready for update: update pod hub-x has not yet reported ready"',
      ).replace('info', 'error'),
    ),
  ],
  [
    'unknown errors in a start-up that then succeeds',
    [
      ...repeat(9, 1, s => klog(s, 'the widget is not there yet')),
      klog(12, 'Starting workers', 'I'),
    ],
  ],
  [
    'a request that timed out',
    [klog(0, structured('Timeout or abort while handling', { method: 'GET' }))],
  ],
];

const UNEXPLAINED: [name: string, lines: string[]][] = [
  ['errors after good news', [acquired(0), ...often('the widget is bent')]],
  [
    'errors before good news',
    [
      ...often('the widget is bent'),
      acquired(280),
      klog(280, 'Starting workers', 'I'),
    ],
  ],
  ['one error, long ago', [klog(0, 'the widget is bent'), ...routine(1, 1500)]],
  ['an error in JSON without levels', [kubeJson(0, 'The widget is bent')]],
  [
    'warnings that keep reporting a failure',
    repeat(9, 30, s => json(s, 'cannot read', { error: 'bad sector' })),
  ],
  ["a network plugin's lease", [klog(0, 'failed to acquire lease: no subnet')]],
  [
    'an aggregated API that fails in a new way',
    often('v1.stats.test failed with: bent'),
  ],
];

describe('the log checks', () => {
  it.each(FAULTS)('find %s', (_, lines, check, cause, says) => {
    const alarms = verdictAfterStart(lines).incidents.filter(
      each => each.severity !== 'info',
    );
    expect(alarms.map(each => [each.check, describeRef(each.cause)])).toEqual([
      [check, cause],
    ]);
    expect(`${alarms[0].title} ${alarms[0].explanation}`).toContain(says);
    expect(alarms[0].evidence[0].log?.line).toBeGreaterThan(12);
  });

  it.each(HEALTHY)('are quiet on %s', (_, lines) => {
    expect(verdictAfterStart(lines)).toMatchObject({
      status: 'healthy',
      incidents: [],
    });
  });

  it.each(UNEXPLAINED)('do not call a log healthy with %s', (_, lines) => {
    expect(verdictAfterStart(lines)).toMatchObject({
      status: 'unknown',
      error: expect.stringMatching(/that no check explains: see line \d+/),
      incidents: [{ check: 'log-errors', severity: 'info' }],
    });
  });

  it('keep independent faults apart', () => {
    const lines = repeat(3, 30, s => [
      klog(s, webhookError()),
      ...trace(s, 'Get', 1500, '---"About to write a response" 1499ms'),
    ]);
    expect(
      verdictOn(lines)
        .incidents.map(each => each.cause.name)
        .sort(),
    ).toEqual(['etcd', 'pods.guard.test']);
  });

  it('give counts, times and the lines', () => {
    const [incident] = verdictAfterStart(often(webhookError())).incidents;
    expect(incident.explanation).toContain(
      'Logged 10 times, from 09:00:00 (line 13) to 09:04:30 (line 22).',
    );
    expect(incident.evidence).toMatchObject([
      { at: iso(0), log: { line: 13 } },
      { at: iso(270), log: { line: 22 } },
    ]);
  });

  it('report a bare error that was pasted alone', () => {
    expect(verdictOn([`Error from server: ${webhookError()}`]).status).toBe(
      'warning',
    );
  });

  it('wait longer for a fault whose retries are far apart', () => {
    const retries = repeat(5, 600, s => klog(s, webhookError()));
    expect(verdictOn([...retries, ...routine(2401, 2900)]).status).toBe(
      'warning',
    );
    expect(verdictOn([...retries, ...routine(2401, 3700)]).status).toBe(
      'healthy',
    );
  });

  it('judge alike on any day', () => {
    const titlesAt = (now: number) =>
      verdictOn(often(webhookError()), now).incidents.map(each => each.title);
    expect(titlesAt(Date.UTC(2030, 1))).toEqual([
      'Webhook pods.guard.test fails',
    ]);
    expect(titlesAt(Date.UTC(2020, 1))).toEqual([
      'Webhook pods.guard.test fails',
    ]);
  });

  it("do not judge a pod's log", () => {
    expect(
      verdictOn(often(webhookError()), START, { kind: 'Pod', name: 'a' })
        .incidents,
    ).toEqual([]);
  });

  it('judge every fault that a message names, so that none passes as understood', () => {
    const ids = logChecksIn(builtIn).map(each => each.id);
    const named = readdirSync(__dirname, { recursive: true, encoding: 'utf8' })
      .filter(path => /(?:Messages|LogChecks)\.ts$/.test(path))
      .map(path => readFileSync(join(__dirname, path), 'utf8'))
      .flatMap(source => [
        ...source.matchAll(/(?:fault\(\s*|(?<!runbook: )(?='log-))'([\w-]+)'/g),
      ])
      .map(([, topic]) => topic);

    expect(named.length).toBeGreaterThan(ids.length);
    expect(named.filter(topic => !ids.includes(topic))).toEqual([]);
  });

  it('each have a runbook', () => {
    expect(
      logChecksIn(builtIn)
        .filter(each => !findRunbook(each.runbook ?? each.id))
        .map(each => each.id),
    ).toEqual([]);
  });
});

describe('several logs in one text', () => {
  const forbidden = repeat(12, 30, s =>
    klog(
      s,
      `error retrieving resource lock ops/lock: leases "lock" ${denial('system:serviceaccount:ops:bot', 'leases')}`,
    ),
  );
  /** It would end the fault both by its news and by its length. */
  const well = (from: number) => [acquired(from), ...routine(from, from + 900)];
  const inPod = (pod: string, lines: string[]) =>
    lines.map(line => `[pod/${pod}/main] ${line}`);

  it.each(
    Object.entries({
      'a prompt': [...forbidden, '$ kubectl logs b', ...well(340)],
      fences: ['```', ...forbidden, '```', '```', ...well(340), '```'],
      "tail's heading": [...forbidden, '==> b.log <==', ...well(340)],
      "kubectl's prefix": [...inPod('a', forbidden), ...inPod('b', well(340))],
      'a step back in time': [...forbidden, ...well(200)],
      'another component': [
        ...forbidden,
        ...repeat(5, 300, s => compacted(340 + s)),
      ],
      'another lease': [
        ...forbidden,
        ...routine(400, 410),
        klog(411, 'attempting to acquire leader lease ops/other...', 'I'),
        ...routine(412, 1300),
      ],
      'a start after a pause': [...forbidden, wanted(1000), ...well(1001)],
      'a long break': [...forbidden, ...well(3000)],
      'another day': [...forbidden, acquired(200_000)],
    }),
  )('are told apart by %s', (_, lines) => {
    expect(verdictOn(lines).incidents).toMatchObject([
      { check: 'log-lease-forbidden' },
    ]);
  });

  it('lend no time to one that has none', () => {
    const untimed = repeat(12, 30, s => failedScrape(s, 'a').split('] ')[1]);
    expect(verdictOn([...untimed, ...well(0)]).incidents).toMatchObject([
      { check: 'log-kubelet-tls-failing' },
    ]);
  });

  it('are timed by a bracketed time after a prefix', () => {
    const relayed = repeat(12, 30, s =>
      failedScrape(s, 'a').replace(
        /^.*?] /,
        `10.0.0.9: user: warning: [${iso(s)}]: `,
      ),
    );
    expect(verdictOn(relayed).incidents).toMatchObject([
      { evidence: [{ at: iso(0) }, { at: iso(330) }] },
    ]);
  });

  it.each([
    ['$ kubectl logs b', 0],
    ['', 9000],
  ])(
    'keep a fault that only the later one gets over, after %j at %i s',
    (border, from) => {
      const again = klog(from, forbidden[0].split('] ')[1]);
      const lines = [...forbidden, border, again, ...well(from + 340)];
      expect(verdictOn(lines).status).toBe('critical');
    },
  );

  it.each(
    Object.entries({
      'a log that goes on': [...forbidden, ...well(340)],
      'a restart': [...forbidden, wanted(340), ...well(341)],
      'a log that is often silent for long': [
        ...forbidden,
        ...repeat(12, 3000, s => acquired(3000 + s)),
      ],
      'one process with several components': [
        ...forbidden,
        ...repeat(9, 30, s => [compacted(335 + s), acquired(340 + s)]),
      ],
    }),
  )('are not seen in %s', (_, lines) => {
    expect(verdictOn(lines).status).toBe('healthy');
  });

  it('are not seen in a log that has the newest line first', () => {
    const lines = repeat(6, 90, s => klog(s, webhookError())).reverse();
    const { observations } = digestOf([
      ...lines,
      ...routine(-900, -100).reverse(),
    ]);
    expect(observations.map(each => each.count)).toEqual([1, 5]);
  });
});

describe('activity in a log', () => {
  const textsOf = (lines: string[]) =>
    verdictOn(lines).activity.map(each => each.text);

  it('says how long a handover took', () => {
    expect(textsOf([wanted(0), acquired(70)])).toEqual([
      'Became the leader for lease ops/lock. The handover took 70 s.',
    ]);
  });

  it('says what ended a fault', () => {
    expect(
      textsOf([
        catalogState(0, 'TRANSIENT_FAILURE'),
        catalogState(200, 'READY'),
      ]),
    ).toEqual([
      expect.stringMatching(
        /^Ended: Catalog olm\/hub .* Line 2 shows that it was over\.$/,
      ),
    ]);
  });
});
