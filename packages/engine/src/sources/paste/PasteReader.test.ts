import fc from 'fast-check';
import { diagnoseInput } from '../../monitor/diagnoseInput';
import { builtIn } from '../../packs';
import { readText, streamOf } from '../files/__testUtils__/inputs';
import { NOW, nodes, pastes, pods, table } from './__testUtils__/pastes';
import { commandOn } from './Command';
import { PasteReader } from './PasteReader';

const diagnose = (text, chunkSize?) =>
  diagnoseInput(streamOf(text, chunkSize), { now: NOW });

function rowsIn(text: string) {
  const reader = new PasteReader(builtIn);
  reader.read(text, 0);
  return reader.rows.map(({ printer, row }) => ({
    kind: printer.name,
    ...row,
  }));
}

it.each([
  [
    '[root@host ~]# oc -n a get po/web -o wide | grep x',
    { verb: 'get', resource: 'po', name: 'web', namespace: 'a' },
  ],
  [
    'me@host:~/work$ sudo k3s kubectl describe node w1',
    { verb: 'describe', resource: 'node', name: 'w1' },
  ],
  [
    'PS C:\\Users\\me> kubectl.exe get csr --all-namespaces',
    { resource: 'csr', allNamespaces: true },
  ],
  [
    '➜ work git:(main) k logs -f web -c app --namespace=a',
    { verb: 'logs', name: 'web', namespace: 'a' },
  ],
  [
    '$ kubectl get pod "a;b" -n $(id)',
    { name: undefined, namespace: undefined },
  ],
])('reads the command %s', (line, command) => {
  expect(commandOn(line)).toMatchObject(command);
});

it.each([
  'kubectl says that it is fine',
  '# What happened',
  'helm is what I installed it with',
])('takes “%s” for prose', line => {
  expect(commandOn(line)).toBeUndefined();
});

it.each([
  [
    'shop web-1 0/1 Init:Error 3 (2m ago) 1h 10.1.0.4 w1 <none> <none>',
    { kind: 'Pod', NAMESPACE: 'shop', RESTARTS: '3 (2m ago)', NODE: 'w1' },
  ],
  [
    'w1 NotReady worker 9d v1.33.2 10.0.0.4 <none> Debian GNU/Linux 12 (bookworm) 6.1.0 containerd://2.0',
    { kind: 'Node', STATUS: 'NotReady', 'INTERNAL-IP': '10.0.0.4' },
  ],
  [
    'csr-b2x4k 5m system:node:w1 Pending',
    { kind: 'CertificateSigningRequest', REQUESTOR: 'system:node:w1' },
  ],
  [
    'cache.v1.2.0 The Cache Operator 1.2.0 Pending',
    { kind: 'ClusterServiceVersion', NAME: 'cache.v1.2.0', PHASE: 'Pending' },
  ],
  [
    'ingress False True True 2h it is down',
    { kind: 'ClusterOperator', AVAILABLE: 'False', MESSAGE: 'it is down' },
  ],
  [
    'Warning Failed 5s (x2 over 9s) kubelet, w1 no such image',
    { kind: 'Event', FROM: 'kubelet, w1', MESSAGE: 'no such image' },
  ],
])('knows the row “%s” without its header', (line, row) => {
  expect(rowsIn(line)).toMatchObject([row]);
});

it('keeps a row from the checks that do not accept one, and never takes a table for a whole list', async () => {
  const { state } = await readText(
    pods('shop|a|0/1|Pending|0|1h', 'shop|b|0/1|Pending|0|1h'),
  );
  const kind = builtIn.find('Pod');
  const { ClusterView } = require('../../core/ClusterView');
  const view = new ClusterView(state, NOW);

  expect(view.get(kind, 'a', 'shop').state).toBe('found');
  expect(view.get(kind, 'other', 'shop').state).toBe('unread');
  expect(view.withoutRows().get(kind, 'a', 'shop').state).toBe('unread');
  expect(view.withoutRows().list(kind)).toEqual({ items: [], complete: false });
});

it('says what rows cannot show', async () => {
  expect(await diagnose(nodes('w1|Ready|<none>|9d'))).toMatchObject({
    status: 'healthy',
    partial: true,
    unchecked: [
      { subject: 'Node rows', reason: expect.stringContaining('pressure') },
    ],
  });
});

it('counts ages back from the time of judging', async () => {
  const { incidents } = await diagnose(pods('shop|a|0/1|Pending|0|2d3h'));
  expect(incidents[0].since).toBe('2026-05-02T07:00:00.000Z');
});

it('finds a table after a long log, with no prompt between them', async () => {
  const log = 'I0504 09:00:00.000000       1 main.go:1] all is well\n'.repeat(
    5000,
  );
  const text =
    log +
    table('NAME|STATUS|ROLES|AGE|VERSION', 'w1|NotReady|<none>|9d|v1.33.2');
  expect((await diagnose(text)).incidents).toMatchObject([
    { cause: { name: 'w1' } },
  ]);
});

it('says that a table is past the limit, and does not call it healthy', async () => {
  const rows = Array.from(
    { length: 50_001 },
    (_, index) => `w${index}   Ready   <none>   9d   v1\n`,
  );
  const report = await diagnose(
    `NAME   STATUS   ROLES   AGE   VERSION\n${rows.join('')}`,
  );
  expect(report).toMatchObject({
    status: 'unknown',
    error: expect.stringContaining('50,000 rows'),
  });
}, 120_000);

describe('whatever is done to a paste', () => {
  const texts = Object.values(pastes).map(each => each.text);
  const lines = texts.flatMap(text => text.split('\n'));
  const words = [
    ...new Set(lines.flatMap(line => line.split(/ +/))),
    '__proto__',
    'constructor',
    '9'.repeat(30),
    '99999y',
    '\t',
    '```',
  ];
  const edit = fc.tuple(
    fc.constantFrom('drop', 'cut', 'line', 'word', 'repeat'),
    fc.nat(),
    fc.nat(),
  );
  const mangled = fc
    .tuple(
      fc.array(fc.constantFrom(...texts), { minLength: 1, maxLength: 3 }),
      fc.array(edit, { maxLength: 8 }),
    )
    .map(([parts, edits]) => {
      const all = parts.join('').split('\n');
      for (const [how, where, what] of edits) {
        const at = where % (all.length || 1);
        const line = all[at] ?? '';
        if (how === 'drop') all.splice(at, 1);
        if (how === 'cut') all[at] = line.slice(0, what % (line.length + 1));
        if (how === 'line') all.splice(at, 0, lines[what % lines.length]);
        if (how === 'repeat') all[at] = line.repeat(1 + (what % 200));
        if (how === 'word')
          all[at] = line
            .split(' ')
            .toSpliced(what % 9, 1, words[what % words.length])
            .join(' ');
      }
      return all.join('\n');
    });
  const options = { seed: 17, numRuns: Number(process.env.FUZZ_RUNS ?? 200) };

  it(
    'no reader or check throws, and the report stays bounded',
    () =>
      fc.assert(
        fc.asyncProperty(mangled, async text => {
          const {
            error = '',
            observedAt,
            coverage,
            incidents,
          } = await diagnose(text);
          expect(observedAt ? '' : error).toMatch(
            /^$|^The input (?!could not be read)/,
          );
          expect(
            coverage.filter(each => each.kind.startsWith('check:')),
          ).toEqual([]);
          for (const { title, explanation } of incidents) {
            expect(explanation.length).toBeLessThanOrEqual(800);
            expect(`${title} ${explanation}`).not.toMatch(/NaN|\[object/);
          }
        }),
        options,
      ),
    120_000,
  );

  it(
    'a node that is down before it is never green',
    () =>
      fc.assert(
        fc.asyncProperty(mangled, async text => {
          const { status } = await diagnose(
            nodes('lost|NotReady|<none>|90d') + text,
          );
          expect(status).not.toBe('healthy');
        }),
        options,
      ),
    120_000,
  );

  it.each(['a ', '1 ', 'True ', 'A: ', '1h ', ', ', '`', '| ', '- ', '$ '])(
    'long lines of “%s” are read to their end',
    async filler => {
      const starts = [
        '',
        'NAME  ',
        'w1 Ready a 9d ',
        'Warning A 1m ',
        'a:1, 8e9e05c52164694d, ',
        'Error from server: ',
        'kubectl get ',
        'a 0/1 A ',
      ];
      const text = starts
        .map(start => `${start}${filler.repeat(3000)}x\n`)
        .join('');
      const { incidents } = await diagnose(
        `${text}\n${nodes('lost|NotReady|<none>|90d')}`,
      );
      expect(incidents.map(each => each.cause.name)).toContain('lost');
    },
  );
});
