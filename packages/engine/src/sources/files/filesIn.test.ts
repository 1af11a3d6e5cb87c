import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import {
  CertificateSigningRequest,
  Event,
  Lease,
  Node,
} from '../../model/kinds/core';
import { Pod } from '../../model/kinds/workloads';
import { diagnoseInput } from '../../monitor/diagnoseInput';
import { builtIn } from '../../packs';
import {
  ClusterServiceVersion,
  OperatorGroup,
  Subscription,
} from '../../packs/olm/kinds';
import {
  diagnoseFiles,
  json,
  namesIn,
  readBuiltIn,
  readFiles,
  readText,
  scratchFolders,
  streamOf,
  tarOf,
  yaml,
  zipOf,
} from './__testUtils__/inputs';
import {
  ago,
  clusterOperator,
  csv,
  event,
  failedCsv,
  FAULTY_LOG,
  healthyNodes,
  list,
  node,
  NOW,
  pod,
  QUIET_LOG,
} from './__testUtils__/objects';
import { LIMITS } from './input/limits';

const folderOf = scratchFolders();
const CRASH =
  'F0301 11:59:00.000000       1 main.go:40] cannot open /etc/config: no such file\n';
const typed = (kind, items) => ({
  apiVersion: 'v1',
  items,
  kind: `${kind}List`,
});

const mustGather = {
  'gather/timestamp':
    '2026-03-01 13:55:00.5 +0200 EET m=+1.3\n2026-03-01 14:00:00 +0200 EET m=+301.3\n',
  'gather/image/manifests/static-pod.yaml': pod('shop', 'manifest'),
  'gather/image/cluster-scoped-resources/core/nodes/worker.yaml':
    node('worker'),
  'gather/image/cluster-scoped-resources/config.openshift.io/nodes/cluster.yaml':
    'never: [parsed',
  'gather/image/namespaces/shop/core/pods.yaml': typed('Pod', [
    pod('shop', 'web'),
  ]),
  'gather/image/namespaces/shop/core/secrets.yaml': 'never: [parsed',
  'gather/image/namespaces/idle/core/pods.yaml': typed('Pod', null),
  'gather/image/namespaces/shop/pods/web/app/app/logs/previous.log': CRASH,
  'gather/image/namespaces/olm/operators.coreos.com/clusterserviceversions/etcd.v1.yaml':
    csv('olm', 'etcd.v1'),
};
const GATHERED = [
  'ClusterServiceVersion olm/etcd.v1',
  'Node /worker',
  'Pod shop/web',
];

describe('a must-gather', () => {
  const onDisk = content => ({
    path: join(folderOf({ file: content }), 'file'),
  });

  it.each(
    Object.entries({
      'a folder': async () => ({ path: folderOf(mustGather) }),
      'a .tar': async () => onDisk(await tarOf(mustGather)),
      'a .tar.gz stream': async () =>
        streamOf(gzipSync(await tarOf(mustGather)), 100),
      'a .zip': async () => onDisk(zipOf(mustGather)),
      'a .zip stream': async () => streamOf(zipOf(mustGather), 100),
      'a .tar.gz in a .zip': async () =>
        streamOf(zipOf({ 'a.tar.gz': gzipSync(await tarOf(mustGather)) })),
      'a .zip in a .tar': async () =>
        streamOf(await tarOf({ 'a.zip': zipOf(mustGather) })),
      'a .tar in reverse order': async () =>
        streamOf(
          await tarOf(Object.fromEntries(Object.entries(mustGather).reverse())),
        ),
    }),
  )('reads the same as %s', async (_, input) => {
    const { state, now } = await readBuiltIn(await input());
    expect(namesIn(state)).toEqual(GATHERED);
    expect(now).toBe(NOW);
    expect(
      [...state.coverage.values()].filter(each => each.state === 'failed'),
    ).toEqual([]);
    expect(state.logs).toEqual([
      expect.objectContaining({
        pod: { kind: 'Pod', namespace: 'shop', name: 'web' },
        decisiveLines: [
          expect.objectContaining({
            text: expect.stringContaining('cannot open'),
          }),
        ],
      }),
    ]);
  });

  it('is whole only where it has a list', async () => {
    const { state } = await readFiles(mustGather);
    expect(
      ['shop', 'idle', 'olm'].map(namespace =>
        state.isRead({ kind: Pod, namespace }),
      ),
    ).toEqual([true, true, false]);
    expect(state.isRead({ kind: Node })).toBe(false);
    expect(state.isRead({ kind: OperatorGroup, namespace: 'olm' })).toBe(false);
  });

  it('is whole for OLM where it shows that all of OLM was gathered', async () => {
    const sign =
      'gather/image/namespaces/olm/operators.coreos.com/operatorconditions/etcd.v1.yaml';
    const { state } = await readFiles({ ...mustGather, [sign]: '' });
    expect(state.isRead({ kind: OperatorGroup, namespace: 'olm' })).toBe(true);
    expect(state.isRead({ kind: OperatorGroup, namespace: 'shop' })).toBe(
      false,
    );
  });

  it.each([
    ['truncated', yaml(typed('Pod', [pod('cart', 'api')])).slice(0, -20)],
    ['empty', ''],
    ['neither JSON nor YAML', '<html>Bad gateway</html>'],
  ])('loses only a file that is %s, and names it', async (problem, content) => {
    const path = 'gather/image/namespaces/cart/core/pods.yaml';
    const { state } = await readFiles({ [path]: content, ...mustGather });
    expect(namesIn(state)).toEqual(expect.arrayContaining(GATHERED));
    expect(state.coverage.get(Pod.id)).toMatchObject({
      state: 'failed',
      detail: expect.stringContaining(`${path} is ${problem}`),
    });
    expect(state.isRead({ kind: Pod, namespace: 'cart' })).toBe(false);
    expect(state.isRead({ kind: Pod, namespace: 'shop' })).toBe(true);
  });

  it('notices a file of one object that was cut between two lines', async () => {
    const { state } = await readFiles({
      ...mustGather,
      'gather/image/namespaces/olm/operators.coreos.com/clusterserviceversions/a.v1.yaml':
        yaml(csv('olm', 'a.v1')).replace(/status:.*/s, '  uid: a1\n'),
    });
    expect(state.coverage.get(ClusterServiceVersion.id)?.detail).toMatch(
      /a.v1.yaml is truncated/,
    );
  });

  it('leaves out the older Insights archive within it, but not a file beside it', async () => {
    const insights = gzipSync(
      await tarOf({ 'config/node/removed.json': node('removed') }),
    );
    const { state } = await readFiles({
      'gather/image/insights-data/old.tar.gz': insights,
      'extra.json': node('extra'),
      ...mustGather,
    });
    expect(namesIn(state)).toEqual([...GATHERED, 'Node /extra'].sort());
  });

  it.each([
    'apiserver.log',
    'gather/image/apiserver.log',
    'gather/image/logs/apiserver.1.2',
    'gather/image/case/tuesday/apiserver.log',
  ])('is judged together with a log at %s', async path => {
    const { status, incidents } = await diagnoseFiles({
      [path]: FAULTY_LOG,
      ...mustGather,
    });
    expect(status).toBe('critical');
    expect(incidents.map(each => each.cause.name)).toEqual(['etcd']);
  });

  it.each(['before', 'after'])(
    'takes only the logs from a deep folder that an archive gives %s it',
    async order => {
      const deep = {
        'gather/image/case/tuesday/apiserver.log.1.gz': gzipSync(FAULTY_LOG),
        'gather/image/case/tuesday/old.json': list(node('removed')),
        'gather/image/nodes/worker/kubelet.log': FAULTY_LOG,
      };
      const files =
        order === 'before'
          ? { ...deep, ...mustGather }
          : { ...mustGather, ...deep };
      const { state } = await readBuiltIn(streamOf(await tarOf(files)));
      expect(namesIn(state)).toEqual(GATHERED);
      expect(state.logs.filter(log => !log.pod)).toHaveLength(1);
    },
  );

  it.each([
    [
      'cut',
      { 'gather/image/a/b/c.log.gz': gzipSync(QUIET_LOG).subarray(0, 30) },
    ],
    [
      'past the limit',
      Object.fromEntries(
        Array.from({ length: LIMITS.logs + 1 }, (_, index) => [
          `gather/image/a/${index}/c.log`,
          CRASH,
        ]),
      ),
    ],
  ])('is unknown if a deep log is %s', async (_, logs) => {
    const { status, error } = await diagnoseFiles({ ...mustGather, ...logs });
    expect([status, error]).toEqual([
      'unknown',
      expect.stringContaining('c.log'),
    ]);
  });

  it('names the pod logs past the limit, and stays healthy', async () => {
    const limit = jest.replaceProperty(LIMITS, 'podLogs', 1);
    const logs = 'gather/image/namespaces/shop/pods/web/z/z/logs';
    const files = {
      ...mustGather,
      [`${logs}/current.log`]: CRASH,
      [`${logs}/previous.log`]: '',
    };
    const { status, coverage } = await diagnoseInput(
      streamOf(await tarOf(files)),
    ).finally(() => limit.restore());
    expect(coverage).toContainEqual({
      kind: 'File',
      state: 'failed',
      detail: `${logs}/current.log holds a pod's log that comes after 1 others, which is the limit`,
    });
    expect(status).toBe('healthy');
  });

  it('is not healthy beside a log of errors that no check knows', async () => {
    const { status, error } = await diagnoseFiles({
      'app.log': CRASH,
      ...mustGather,
    });
    expect([status, error]).toEqual([
      'unknown',
      expect.stringContaining('app.log holds errors'),
    ]);
  });

  it.each([
    ['gather/must-gather.logs', CRASH],
    ['gather/image/collector/web.log', FAULTY_LOG],
    ['gather/image/nodes/worker/kubelet.log', FAULTY_LOG],
    ['gather/image/logs/web/app.log', FAULTY_LOG],
    ['gather/image/plugin/worker/app.log', CRASH],
    ['gather/image/plugin/worker/quiet.log', QUIET_LOG],
    ['gather/image/plugin/store/000001.log', Buffer.alloc(100, 1)],
    ['quiet.log', QUIET_LOG],
    ['empty.log', ''],
    ['pods.txt', 'NAME   READY\nweb    1/1\n'],
  ])('stays healthy with %s', async (path, content) => {
    expect(
      (await diagnoseFiles({ [path]: content, ...mustGather })).status,
    ).toBe('healthy');
  });

  describe('that was cut between two files', () => {
    const namespaces = Array.from({ length: 12 }, (_, i) => `openshift-${i}`);
    const relatedObjects = namespaces.map(name => ({
      resource: 'namespaces',
      name,
    }));
    const files = Object.entries({
      'cluster-scoped-resources/core/nodes/worker.yaml': node('worker'),
      'cluster-scoped-resources/config.openshift.io/clusteroperators/dns.yaml':
        clusterOperator('dns', 3600, 'True', { relatedObjects }),
      ...Object.fromEntries(
        namespaces.map(each => [
          `namespaces/${each}/core/pods.yaml`,
          typed('Pod', [pod(each, 'a')]),
        ]),
      ),
      timestamp: mustGather['gather/timestamp'],
    });

    it.each([
      ['nothing', files, undefined],
      ['an optional namespace', files.toSpliced(5, 1), undefined],
      ['its last namespace', files.slice(0, -2), 'openshift-11'],
      ['many namespaces', files.toSpliced(5, 6), 'namespaces that'],
      ['its operators', files.slice(2), 'ClusterOperators'],
      ['nearly all', files.slice(0, 1), 'timestamp'],
    ])('says so when it lacks %s', async (_, left, lack) => {
      const { error } = await diagnoseFiles(Object.fromEntries(left));
      expect(error ?? 'no error').toMatch(lack ?? /^no error$/);
    });
  });

  it('reads only the end of a long pod log, and then gives no line numbers', async () => {
    const path =
      'gather/image/namespaces/shop/pods/web/app/app/logs/previous.log';
    const log =
      CRASH.replace('/etc/config', '/early') +
      'routine\n'.repeat(20_000) +
      CRASH;
    const { state } = await readFiles({ ...mustGather, [path]: log });
    expect(state.logs[0].decisiveLines.map(line => line.text).join()).toMatch(
      /^(?!.*early).*\/etc\/config/,
    );
    expect(state.logs[0].decisiveLines[0].log).toEqual({});
  });
});

describe('a support bundle', () => {
  const bundle = {
    'b/cluster-resources/nodes.json': [{ metadata: { name: 'worker' } }],
    'b/cluster-resources/pods/shop.json': typed('Pod', [pod('shop', 'web')]),
    'b/cluster-resources/pods/idle.json': 'null',
    'b/cluster-resources/pods-errors.json': 'null',
    'b/cluster-resources/groups.json': ['apps'],
    'b/cluster-resources/image-pull-secrets/shop/key.json': '{never parsed',
    'b/cluster-resources/custom-resources/nodes.longhorn.io/shop.yaml': '[]',
    'b/cluster-resources/custom-resources/clusterserviceversions.operators.coreos.com/olm.yaml':
      yaml([csv('olm', 'etcd.v1', { message: 'SECRET' })]).replace(
        'SECRET',
        '***HIDDEN***',
      ),
  };

  it('is read by its paths, redactions and all', async () => {
    const { state } = await readFiles(bundle);
    expect(namesIn(state)).toEqual(GATHERED);
    expect(
      [...state.coverage.values()].filter(each => each.state === 'failed'),
    ).toEqual([]);
    expect(
      ['shop', 'idle', 'olm'].map(namespace =>
        state.isRead({ kind: Pod, namespace }),
      ),
    ).toEqual([true, true, false]);
  });

  it('says what its collector was refused', async () => {
    const { state } = await readFiles({
      ...bundle,
      'b/cluster-resources/leases-errors.json': { shop: 'leases is forbidden' },
      'b/cluster-resources/custom-resources/custom-resources-errors.json': {
        'subscriptions.operators.coreos.com':
          'forbidden: User "a" cannot list resource "subscriptions" in API group "operators.coreos.com"',
        'widgets.example.com': 'timed out',
      },
    });
    expect(state.coverage.get(Subscription.id)?.state).toBe('forbidden');
    expect(state.coverage.has('File')).toBe(false);
    expect(state.coverage.get(Lease.id)).toMatchObject({
      state: 'forbidden',
      detail: expect.stringContaining('leases-errors.json'),
    });
  });
});

it('reads an Insights archive, in which no list is whole', async () => {
  const archive = await tarOf({
    'config/node/worker.lab.json': { metadata: { name: 'worker.lab' } },
    'config/certificatesigningrequests/csr-1.json': {
      ObjectMeta: { name: 'csr-1' },
      Spec: { Username: 'someone' },
      Status: { Cert: {} },
    },
    'config/olm_operators.json': [
      {
        name: 'etcd.olm',
        version: 'v1',
        csv_conditions: [{ phase: 'Pending' }, { phase: 'Failed' }],
      },
    ],
    'config/installplans.json': { items: null },
    'conditional/namespaces/shop/pods/web/containers/app/logs/last-50-lines.log':
      CRASH,
  });
  const { state, now } = await readBuiltIn({
    ...streamOf(archive),
    name: 'insights-2026-03-01-120000.tar',
  });
  expect(now).toBe(NOW);
  expect(
    state.find(ClusterServiceVersion, 'etcd.v1', 'olm')?.status.phase,
  ).toBe('Failed');
  expect(state.find(CertificateSigningRequest, 'csr-1')).toMatchObject({
    spec: { username: 'someone' },
    status: { issued: true },
  });
  expect(state.find(Node, 'worker.lab')).toBeDefined();
  expect(state.logs.map(log => log.pod?.name)).toEqual(['web']);
  expect(state.isRead({ kind: Node })).toBe(false);
});

it.each([json, yaml])(
  'reads a cluster-info dump, with the logs between its lists',
  async format => {
    const pods = namespace =>
      format(typed('Pod', [{ metadata: { namespace, name: 'web' } }]));
    const mark = 'logs for container app of pod shop/web ====\n';
    const text = `${pods('shop')}==== START ${mark}{"unclosed\n${CRASH.trimEnd()}==== END ${mark}${pods('cart')}Cluster info dumped to standard output\n`;
    const { state } = await readText(text);
    expect(namesIn(state)).toEqual(['Pod cart/web', 'Pod shop/web']);
    expect(state.isRead({ kind: Pod, namespace: 'cart' })).toBe(true);
    expect(state.isRead({ kind: Pod, namespace: 'olm' })).toBe(false);
    expect(state.logs.map(log => log.pod?.name)).toEqual(['web']);
  },
);

describe('a sosreport', () => {
  const commands = 'report/sos_commands/kubernetes/cluster-info';
  const kubectl = 'kubectl_--kubeconfig_.etc.kubernetes.admin.conf';
  const report = {
    'report/etc/kubernetes/manifests/etcd.yaml': pod('kube-system', 'manifest'),
    'report/var/log/messages': CRASH,
    'report/sos_commands/kernel/dmesg': CRASH,
    [`${commands}/${kubectl}_get_nodes`]: 'NAME   STATUS\nn0     Ready\n',
    [`${commands}/${kubectl}_get_-o_json_nodes`]: list(node('n0')),
    [`${commands}/shop/${kubectl}_get_-o_json_--namespace_shop_pods`]: list(
      pod('shop', 'web'),
    ),
    [`${commands}/shop/${kubectl}_get_-o_json_--namespace_shop_secrets`]:
      '{never parsed',
    [`${commands}/shop/podlogs/web/${kubectl}_--namespace_shop_logs_web_-c_app`]:
      CRASH,
  };

  it('gives kubectl’s output, and nothing of its host', async () => {
    const { state } = await readFiles(report);
    expect(namesIn(state)).toEqual(['Node /n0', 'Pod shop/web']);
    expect(state.logs.map(log => log.pod)).toEqual([
      { kind: 'Pod', namespace: 'shop', name: 'web' },
    ]);
    expect((await diagnoseFiles(report)).status).toBe('healthy');
  });

  it('gives OpenShift’s objects, a file for each, and its pods’ logs', async () => {
    const pods = 'report/sos_commands/openshift/namespaces/shop/pods';
    const { state } = await readFiles({
      [`${pods}/web.yaml`]: pod('shop', 'web'),
      [`${pods}/podlogs/oc_logs_--namespace_shop_web_-p`]: CRASH,
    });
    expect(namesIn(state)).toEqual(['Pod shop/web']);
    expect(state.logs[0].pod).toMatchObject({ namespace: 'shop', name: 'web' });
  });

  it('is unknown when its size limit left only the end of a list', async () => {
    const { error } = await diagnoseFiles({
      ...report,
      [`${commands}/${kubectl}_get_-o_json_events`]: json(
        list(event('a', 0)),
      ).slice(-60),
    });
    expect(error).toContain('get_-o_json_events');
  });
});

describe('two captures in one input', () => {
  const gather = root => ({
    [`${root}/cluster-scoped-resources/core/nodes/worker.yaml`]: node('worker'),
    [`${root}/timestamp`]: mustGather['gather/timestamp'],
  });
  const cluster = options => list(...healthyNodes(options));

  it.each(
    Object.entries({
      'a dump, and files from the next day': {
        'a/cluster-resources/nodes.json': [node('a', 'True', 86400)],
        'events.json': list(event('a', 0)),
      },
      'two dumps': { ...gather('a'), ...gather('b') },
      'the same names in two clusters': {
        'a.json': cluster(),
        'b.json': cluster({ uid: 'other' }),
      },
      'one cluster at two times': {
        'a/all.json': cluster(),
        'b/all.json': cluster({ age: 3600 }),
      },
      'other nodes in another folder': {
        'a/nodes.json': list(node('a')),
        'b/nodes.json': list(node('b')),
      },
      'other objects in the same file': {
        'a.json': json(cluster()) + json(cluster({ prefix: 'other' })),
      },
      'copies in no order': {
        'a.json': failedCsv(),
        'b.json': csv('olm', 'etcd.v1'),
      },
    }),
  )('are refused: %s', async (_, files) => {
    await expect(readFiles(files)).rejects.toThrow(
      /more than one capture.*input of its own/,
    );
  });

  it.each(
    Object.entries({
      'the images of one must-gather': {
        ...gather('all/a'),
        ...gather('all/b'),
        'all/timestamp': mustGather['gather/timestamp'],
      },
      'one list as JSON and as YAML': {
        'a.json': cluster(),
        'a.yaml': cluster({ age: 20 }),
      },
      'two selections': {
        'masters.json': list(node('a')),
        'workers.json': list(node('b')),
      },
    }),
  )('are not seen in %s', async (_, files) => {
    expect((await diagnoseFiles(files)).status).toBe('healthy');
  });
});

describe('a folder of loose files', () => {
  it('names a broken one by its kind where that is known', async () => {
    const { state } = await readFiles({
      'a.json': node('a'),
      'leases.json': '{"items": [',
      'b.yaml': '',
      'notes.txt': 'Hello',
    });
    expect(state.coverage.get(Lease.id)?.detail).toMatch(
      /^leases.json is truncated/,
    );
    expect(state.coverage.get('File')?.detail).toBe('b.yaml is empty');
  });

  it('knows kindless items by the name of their file', async () => {
    const { state } = await readFiles({
      'snapshot/nodes.json': { items: [{ metadata: { name: 'a' } }] },
    });
    expect(namesIn(state)).toEqual(['Node /a']);
  });

  it('follows no link, and says so', async () => {
    const outside = folderOf({ 'outside.json': node('outside') });
    const path = folderOf({ 'inside.json': node('inside') });
    symlinkSync(outside, join(path, 'folder'));
    symlinkSync(join(outside, 'outside.json'), join(path, 'file.json'));
    const { state } = await readBuiltIn({ path });
    expect(namesIn(state)).toEqual(['Node /inside']);
    expect(state.coverage.get('File')?.detail).toMatch(
      /^file.json is a link.*; folder is a link/,
    );
  });

  it.each([
    ['csr.json', '', 'CertificateSigningRequest'],
    ['events.txt', 'LAST SEEN   TYPE\n2m   Warning\n', 'File'],
    ['gather.tar.xz', Buffer.from('fd377a585a000004', 'hex'), 'File'],
  ])('does not pass over %s in silence', async (name, content, kind) => {
    const { state } = await readFiles({ 'a.json': node('a'), [name]: content });
    expect(state.coverage.get(builtIn.find(kind)?.id ?? kind)).toMatchObject({
      state: 'failed',
      detail: expect.stringContaining(name),
    });
  });
});

describe('a damaged archive', () => {
  it('is unknown wherever it was cut', async () => {
    const tar = await tarOf(mustGather);
    const cuts = [
      tar.subarray(0, -1024),
      gzipSync(tar),
      zipOf(mustGather),
    ].flatMap(archive =>
      [0.3, 0.5, 0.7, 0.99].map(share =>
        archive.subarray(0, Math.floor(archive.length * share)),
      ),
    );
    for (const cut of [...cuts, tar.subarray(0, 1024)]) {
      expect(await diagnoseInput(streamOf(cut))).toMatchObject({
        status: 'unknown',
        error: expect.stringMatching(
          /truncated or damaged archive.*Copy it again/,
        ),
      });
    }
  });

  it('still shows the incidents in what came before the cut', async () => {
    const objects = json(list(failedCsv(), ...healthyNodes()));
    const tar = await tarOf({ 'a.json': objects, 'b.json': node('b') });
    for (const whole of [
      tar,
      gzipSync(tar),
      gzipSync(objects),
      Buffer.from(objects),
    ]) {
      const { incidents, partial } = await diagnoseInput(
        streamOf(whole.subarray(0, -12).subarray(0, tar.length - 1100)),
      );
      expect(incidents.map(each => each.check)).toEqual(['csv-failed']);
      expect(partial).toBe(true);
    }
    const log = await diagnoseInput(
      streamOf(gzipSync(FAULTY_LOG).subarray(0, -4)),
    );
    expect(log.status).toBe('critical');
  });

  it('leaves what it held in part unread', async () => {
    const sign =
      'namespaces/olm/operators.coreos.com/operatorconditions/etcd.v1.yaml';
    const whole = await tarOf({ [`gather/image/${sign}`]: '', ...mustGather });
    const isRead = async inner =>
      (await readFiles({ 'inner.tar': inner })).state.isRead({
        kind: OperatorGroup,
        namespace: 'olm',
      });
    expect(await isRead(whole)).toBe(true);
    expect(await isRead(whole.subarray(0, -1024))).toBe(false);
  });

  it('costs only itself within another', async () => {
    const inner = gzipSync(await tarOf(mustGather)).subarray(0, 30);
    const { state } = await readFiles({
      'inner.tgz': inner,
      'a.json': node('a'),
    });
    expect(namesIn(state)).toEqual(['Node /a']);
    expect(state.coverage.get('File')?.detail).toMatch(
      /^inner.tgz is a truncated/,
    );
  });
});

describe('limits', () => {
  const defaults = structuredClone(LIMITS);
  afterEach(() => Object.assign(LIMITS, structuredClone(defaults)));
  const many = make => list(...Array.from({ length: 100 }, (_, i) => make(i)));

  it('refuse too many files, too many bytes and too many archives in one another', async () => {
    let nested = await tarOf({ 'a.json': node('a') });
    for (let i = 0; i < 3; i++) nested = await tarOf({ 'a.tar': nested });
    await expect(readText(nested)).rejects.toThrow(/nested more than 3 deep/);
    LIMITS.entries = 5;
    await expect(readFiles(mustGather)).rejects.toThrow(/more than 5 files/);
    LIMITS.bytes = 1000;
    await expect(
      readText(gzipSync(json(many(i => node(`${i}`))))),
    ).rejects.toThrow(/holds more than/);
  });

  it('refuse padding that packs too well', async () => {
    LIMITS.compression.bytes = 1_000_000;
    LIMITS.compression.ratio = 500;
    const archive = gzipSync(
      await tarOf({ 'core.bin': Buffer.alloc(20_000_000) }),
    );
    await expect(readText(archive)).rejects.toThrow(/times its size/);
  });

  it('keep the newest events', async () => {
    LIMITS.kept.events = 10_000;
    const { state } = await readText(
      json(many(i => event(`${(i * 37) % 100}`, (i * 37) % 100))),
    );
    const ages = state
      .all(Event)
      .map(each => Number(each.metadata.name))
      .sort((a, b) => a - b);
    expect(ages.length).toBeLessThan(50);
    expect(ages).toEqual(ages.map((_, i) => i));
    expect(state.find(Event, '0', 'shop')?.lastTimestamp).toBe(ago(0));
    expect(state.coverage.get(Event.id)?.detail).toMatch(/oldest/);
  });

  it('let healthy application pods go first, which are then unread rather than missing', async () => {
    LIMITS.kept.routine = 5000;
    const failing = { ...pod('shop', 'failing'), status: { phase: 'Pending' } };
    const { state } = await readText(
      json([
        many(i => pod('shop', `web-${i}`)),
        failing,
        pod('kube-system', 'dns'),
      ]),
    );
    expect(state.all(Pod).length).toBeLessThan(50);
    expect(namesIn(state)).toEqual(
      expect.arrayContaining(['Pod shop/failing', 'Pod kube-system/dns']),
    );
    expect(state.isRead({ kind: Pod, namespace: 'shop' })).toBe(false);
  });

  it('say so when a watched kind does not fit', async () => {
    LIMITS.kept.watched = 5000;
    const { state } = await readText(json(many(i => csv('olm', `${i}`))));
    expect(state.coverage.get(ClusterServiceVersion.id)?.state).toBe('failed');
  });
});
