import fc from 'fast-check';
import { Service } from '../../model/kinds/apiServer';
import { Event, Lease, Node } from '../../model/kinds/core';
import { Pod } from '../../model/kinds/workloads';
import { ClusterServiceVersion } from '../../packs/olm/kinds';
import {
  json,
  namesIn,
  readText,
  streamOf,
  yaml,
  readBuiltIn,
} from './__testUtils__/inputs';
import { ago, csv, event, list, node, NOW, pod } from './__testUtils__/objects';

const message = 'a "quoted" \\ {[ message ]}: größer\nkind: Secret\n- item\n';
const objects = [
  node('worker'),
  pod('shop', 'web'),
  csv('olm', 'etcd.v1', { phase: 'Failed', message }),
];
const NAMES = [
  'ClusterServiceVersion olm/etcd.v1',
  'Node /worker',
  'Pod shop/web',
];
const asJson = json(list(...objects));
const asYaml = yaml(list(...objects));

const failure = content =>
  readText(content).then(
    ({ state }) => state.gaps[0] ?? 'no error',
    error => error.message,
  );

async function expectObjects(input) {
  const { state } = await readBuiltIn(input);
  expect(namesIn(state)).toEqual(NAMES);
  expect(state.all(ClusterServiceVersion)[0].status.message).toBe(message);
  expect(state.all(Node)[0].status.conditions[0].status).toBe('True');
  expect(state.isRead({ kind: Pod, namespace: 'elsewhere' })).toBe(true);
}

describe('forms of kubectl output', () => {
  it.each(
    Object.entries({
      'a JSON List': asJson,
      'a JSON List on one line': JSON.stringify(list(...objects)),
      'a bare JSON array': json(objects),
      'concatenated JSON': objects.map(json).join(''),
      'one JSON object a line': objects
        .map(each => JSON.stringify(each))
        .join('\n'),
      'a List within an array': json([list(...objects)]),
      'a YAML List': asYaml,
      'a YAML List with indented items': asYaml.replace(/^(?=[ -])/gm, '  '),
      'a bare YAML array': yaml(objects),
      'YAML documents': `---\n${objects.map(yaml).join('---\n')}...\n`,
      'YAML outputs joined with nothing between': objects.map(yaml).join(''),
      'joined YAML outputs that start with their kind': objects
        .map(each => yaml({ kind: each.kind, ...each }))
        .join(''),
      'YAML in flow style': `---\n${asJson.replace(/"(\w+)":/g, '$1:')}`,
      'YAML that lost its quotes': asYaml.replaceAll("'True'", 'True'),
      'YAML with comments': `# saved on Monday\n${asYaml.replace('items:\n', 'items: # all\n# first\n')}`,
    }),
  )('reads %s', async (_, text) => {
    expect.hasAssertions();
    await expectObjects(streamOf(text));
  });

  it('takes the kind of items from their list, also when that comes last', async () => {
    const typed = {
      apiVersion: 'v1',
      items: [{ metadata: { name: 'worker' } }],
      kind: 'NodeList',
    };
    for (const text of [
      json(typed),
      yaml(typed),
      json({ kind: 'NodeList', ...typed }),
      json({ metadata: { selfLink: '/api/v1/nodes' }, items: typed.items }),
    ]) {
      expect(namesIn((await readText(text)).state)).toEqual(['Node /worker']);
    }
  });

  it.each([
    ['Pod', { spec: { containers: [] } }],
    ['Event', { involvedObject: {}, type: 'Warning' }],
    ['Node', { status: { nodeInfo: {} } }],
    ['Lease', { spec: { renewTime: ago(0) } }],
    ['Deployment', { spec: { strategy: {}, template: {} } }],
    ['DaemonSet', { status: { desiredNumberScheduled: 1 } }],
  ])(
    'knows a %s by its fields where nothing names its kind',
    async (kind, fields) => {
      const metadata = { name: 'a' };
      const replicaSet = { metadata: { name: 'b' }, spec: { template: {} } };
      const items = [{ metadata, ...fields }, replicaSet];
      for (const text of [json({ metadata: {}, items }), yaml(list(...items))])
        expect(namesIn((await readText(text)).state)).toEqual([`${kind} /a`]);
    },
  );

  it('reads the Go field names of an old cluster-info dump', async () => {
    const Status = { Conditions: [{ Type: 'Ready', Status: 'False' }] };
    const labels = { Zone: 'a' };
    const Items = [{ name: 'worker', uid: 'u', labels, Spec: {}, Status }];
    const { state } = await readText(
      json({ selfLink: '/api/v1/nodes', Items }),
    );
    expect(state.find(Node, 'worker')).toMatchObject({
      metadata: { labels },
      status: { conditions: [{ type: 'Ready', status: 'False' }] },
    });
  });

  it('follows an alias to an earlier item, even one of a kind that it does not read', async () => {
    const { state } = await readText(
      'items:\n- kind: Route\n  metadata:\n    labels: &shared\n      app: web\n- kind: Node\n  metadata:\n    name: a\n    labels: *shared\n',
    );
    expect(state.all(Node)[0].metadata.labels).toEqual({ app: 'web' });
  });

  it('tells kinds of one name apart by their group', async () => {
    const { state } = await readText(
      json(
        list(pod('a', 'web'), {
          ...node('disk'),
          apiVersion: 'longhorn.io/v1',
        }),
      ),
    );
    expect(namesIn(state)).toEqual(['Pod a/web']);
  });

  it('does not parse a Secret', async () => {
    const inJson = asJson.replace(
      '"items": [',
      '"items": [{"data": {"key": unparsable}, "kind": "Secret"},',
    );
    const inYaml = asYaml.replace(
      'items:\n',
      'items:\n- data: {key: [unparsable\n  kind: Secret\n',
    );
    for (const text of [inJson, inYaml])
      expect(namesIn((await readText(text)).state)).toEqual(NAMES);
  });
});

describe.each([
  ['json', asJson],
  ['yaml', asYaml],
])('%s, however it was saved', (format, text) => {
  const utf16 = content =>
    Buffer.from(content.replaceAll('\n', '\r\n'), 'utf16le');

  it.each(
    Object.entries({
      'a BOM': `\ufeff${text}`,
      CRLF: text.replaceAll('\n', '\r\n'),
      'CR alone': text.replaceAll('\n', '\r'),
      'UTF-16 from PowerShell': utf16(`\ufeff${text}`),
      'big-endian UTF-16': utf16(`\ufeff${text}`).swap16(),
      'colour codes': text.replace(/\bname\b/g, '\x1b[1;34mname\x1b[0m'),
      'no last newline': text.trimEnd(),
      prompts: `[root@host ~]# kubectl get csv,pods,nodes -A -o ${format}\n${text}[root@host ~]# `,
      'a code fence among prose': `Here it is:\n\n\`\`\`${format}\n${text}\`\`\`\nThanks!\n`,
      'an indent': text.replace(/^/gm, '    '),
      'no-break spaces': text.replace(/^ +/gm, spaces =>
        '\u00a0'.repeat(spaces.length),
      ),
      'kubectl’s own warnings': `I0301 12:00:00.000000   77 request.go:697] Waited for 1.1s\nWarning: v1 Endpoints is deprecated\n${text}`,
    }),
  )('reads it with %s', async (_, content) => {
    expect.hasAssertions();
    await expectObjects(streamOf(content));
    await expectObjects(streamOf(content, 7));
  });

  it('is never taken for whole when it is cut short', async () => {
    const end = format === 'json' ? text.length - 2 : text.lastIndexOf('List');
    for (let length = text.indexOf('items') + 8; length < end; length += 3) {
      expect(await failure(text.slice(0, length))).toMatch(
        /truncated.*line \d+.*kubectl get/,
      );
    }
  });

  it('gives a result or an error of its own, whatever is changed in it', async () => {
    const edit = fc.tuple(
      fc.nat(text.length),
      fc.nat(20),
      fc.string({ unit: fc.constantFrom(...'{}[]"\\:-,&* \nx') }),
    );
    await fc.assert(
      fc.asyncProperty(edit, async ([at, removed, added]) => {
        const outcome = await failure(
          text.slice(0, at) + added + text.slice(at + removed),
        );
        expect(outcome).toMatch(/^no error|^The input (?!could not be read)/);
      }),
      { seed: 4, numRuns: 300 },
    );
  });
});

it('reads one long line wherever its chunks end', async () => {
  const padding = { kind: 'Route', note: '\\"'.repeat(9000) };
  const text = JSON.stringify(list(padding, padding, ...objects, padding));
  expect.hasAssertions();
  for (const size of [997, 4099, 16385, 16386])
    await expectObjects(streamOf(text, size));
});

describe('what counts as read', () => {
  it('is one namespace when a list lies in one', async () => {
    const { state } = await readText(
      json(list(pod('shop', 'web'), node('worker'))),
    );
    expect(state.isRead({ kind: Pod, namespace: 'shop' })).toBe(true);
    expect(state.isRead({ kind: Pod, namespace: 'olm' })).toBe(false);
    expect(state.isRead({ kind: Node })).toBe(true);
    expect(state.isRead({ kind: Service, namespace: 'shop' })).toBe(false);
    expect(state.coverage.get(Lease.id)?.state).toBe('not-collected');
  });

  it.each([
    ['one object', node('worker')],
    [
      'one page of a list',
      { ...list(node('worker')), metadata: { continue: 'abc' } },
    ],
  ])('is nothing for %s', async (_, document) => {
    const { state } = await readText(json(document));
    expect(state.coverage.get(Node.id)?.state).toBe('read');
    expect(state.isRead({ kind: Node })).toBe(false);
  });

  it('includes kinds whose objects are all of no use', async () => {
    const { state } = await readText(
      json(
        list(
          event('a', 1, { type: 'Normal' }),
          csv('shop', 'b', { reason: 'Copied' }),
        ),
      ),
    );
    expect(namesIn(state)).toEqual([]);
    expect(state.coverage.get(Event.id)?.state).toBe('read');
    expect(state.coverage.get(ClusterServiceVersion.id)?.state).toBe('read');
  });

  it.each([asJson, asYaml])(
    'leaves out what kubectl was forbidden to list',
    async text => {
      const refusal =
        'Error from server (Forbidden): leases.coordination.k8s.io is forbidden: User "a" cannot list resource "leases" in API group "coordination.k8s.io" at the cluster scope\n';
      for (const content of [text + refusal, refusal + text]) {
        expect(
          (await readText(content)).state.coverage.get(Lease.id)?.state,
        ).toBe('forbidden');
      }
    },
  );

  it('is what a snapshot says', async () => {
    const clusterHealth = {
      version: 1,
      capturedAt: ago(0),
      read: [{ kind: 'Pod', namespace: 'shop', name: 'gone' }],
      coverage: [{ kind: 'ClusterServiceVersion', state: 'absent' }],
      probes: { readyz: { passing: ['ping'], failing: ['etcd'] } },
    };
    const { state, now } = await readText(
      json({ ...list(pod('shop', 'web')), clusterHealth }),
    );
    expect(now).toBe(NOW);
    expect(state.isRead({ kind: Pod, namespace: 'shop', name: 'gone' })).toBe(
      true,
    );
    expect(state.isRead({ kind: Pod, namespace: 'shop' })).toBe(false);
    expect(state.coverage.get(ClusterServiceVersion.id)?.state).toBe('absent');
    expect(state.probes).toEqual(clusterHealth.probes);
    expect(
      await failure(
        json({ ...list(), clusterHealth: { ...clusterHealth, version: 2 } }),
      ),
    ).toMatch(/Update cluster-health/);
  });
});

it('keeps the newer of two copies, in either order', async () => {
  const copies = ['9', '10'].map(resourceVersion =>
    pod('shop', 'web', { resourceVersion, labels: { resourceVersion } }),
  );
  for (const items of [copies, copies.toReversed()]) {
    const { state } = await readText(json(list(...items)));
    expect(
      state.all(Pod).map(each => each.metadata.labels.resourceVersion),
    ).toEqual(['10']);
  }
});

it.each([
  [
    'klog',
    'I0301 12:00:00.000000       1 leaderelection.go:260] successfully acquired lease olm/lock\n',
  ],
  [
    'JSON lines',
    '{"level":"info","ts":"2026-03-01T12:00:00Z","msg":"successfully acquired lease olm/lock","object":{"metadata":{}}}\n',
  ],
])('reads %s as a log, and judges it at its end', async (_, line) => {
  const { state, now } = await readText(line.repeat(2));
  expect(state.logs).toEqual([
    expect.objectContaining({ recognised: true, endsAt: now }),
  ]);
});

describe('bad input', () => {
  const bomb = [...'abcdefghij'].map(
    (name, i, names) =>
      `${name}: &${name} [${Array(9).fill(i ? `*${names[i - 1]}` : 1)}]`,
  );

  it.each([
    ['an empty file', ' \n', /is empty.*kubectl get/],
    [
      'kubectl’s error',
      'error: You must be logged in to the server (Unauthorized)\n',
      /message from kubectl.*logged in/,
    ],
    [
      'the API’s error',
      json({ kind: 'Status', metadata: {}, message: 'Unauthorized' }),
      /API server.*Unauthorized/,
    ],
    [
      'a token in kubectl’s error',
      'error: refused Authorization: Bearer abc123def456\n',
      /Bearer \[masked\]/,
    ],
    ['a kubeconfig', 'apiVersion: v1\nkind: Config\n', /--kubeconfig/],
    [
      'a manifest',
      yaml({ ...pod('shop', 'web'), status: undefined }),
      /nothing to judge.*from a cluster/,
    ],
    [
      'YAML documents cut before a status',
      `${yaml(node('a'))}---\n${yaml(pod('shop', 'web', { uid: 'a1' })).split('status:')[0]}`,
      /truncated: its last Pod/,
    ],
    [
      'YAML documents cut before a name',
      `${yaml(node('a'))}---\napiVersion: v1\nkind: Event\nmetadata:\n`,
      /truncated: its last Event/,
    ],
    [
      'a list with items left out',
      asJson.replace('\n    },\n', '\n    },\n    ...\n'),
      /not valid JSON/,
    ],
    [
      'a failed Deployment without its pods',
      yaml({
        apiVersion: 'apps/v1',
        kind: 'Deployment',
        metadata: { name: 'dns', namespace: 'kube-system' },
        status: { conditions: [{ type: 'Available', status: 'False' }] },
      }),
      /nothing to judge.*pods/,
    ],
    ['an empty List', json(list()), /nothing to judge/],
    [
      'only ConfigMaps',
      json(list({ kind: 'ConfigMap', metadata: { name: 'a' } })),
      /nothing to judge/,
    ],
    [
      'other JSON',
      json({ name: 'package' }),
      /JSON without Kubernetes objects/,
    ],
    [
      'prose',
      'Dear support,\nit is broken.\n',
      /no log message that the checks know/,
    ],
    [
      'UTF-16 without a BOM',
      Buffer.from(asYaml, 'utf16le'),
      /UTF-16 without a byte-order mark. Save it as UTF-8/,
    ],
    [
      'big-endian UTF-16 without a BOM',
      Buffer.from(asYaml, 'utf16le').swap16(),
      /UTF-16 without a byte-order mark/,
    ],
    ['an image', Buffer.alloc(2000, 3), /is binary/],
    ['xz', Buffer.from('fd377a585a000004', 'hex'), /xz -dc/],
    [
      'a trailing comma',
      asJson.replace('"name": "worker"', '"name": "worker",'),
      /not valid JSON, at or after line 9/,
    ],
    [
      'a wrapped YAML line',
      yaml(node('worker')).replace('status:', 'wrapped text\nstatus:'),
      /line 5.*wrapped/,
    ],
    ['deep JSON', `{"metadata": ${'['.repeat(300)}`, /nested more than 200/],
    [
      'deep YAML',
      `apiVersion: v1\nkind: Node\nspec: ${'['.repeat(300)}${']'.repeat(300)}`,
      /nesting/,
    ],
    [
      'an alias bomb',
      `apiVersion: v1\nkind: Node\n${bomb.join('\n')}`,
      /aliases.*limit/,
    ],
    [
      'an alias to itself',
      'items:\n- &a\n  kind: List\n  items: [*a]\n',
      /aliases.*limit/,
    ],
  ])('names the cause for %s', async (_, content, expected) => {
    expect(await failure(content)).toMatch(expected);
  });

  it('stops reading an object that never ends', async () => {
    async function* stream() {
      yield Buffer.from('{"metadata": {"name": "');
      for (;;) yield Buffer.alloc(65536, 'a');
    }
    await expect(
      readBuiltIn({ name: 'endless', stream: stream() }),
    ).rejects.toThrow(/more than 16 MiB/);
  });

  it('names a path that does not exist', async () => {
    await expect(readBuiltIn({ path: '/no/such/file' })).rejects.toThrow(
      /does not exist/,
    );
  });
});
