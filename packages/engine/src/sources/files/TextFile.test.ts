import { diagnoseInput } from '../../monitor/diagnoseInput';
import {
  diagnoseFiles,
  json,
  namesIn,
  readText,
  streamOf,
  yaml,
  readBuiltIn,
} from './__testUtils__/inputs';
import { list, node, pod } from './__testUtils__/objects';

const FAULT =
  'E0301 12:00:00.000000       1 dispatcher.go:214] failed calling webhook "policy.example.com": Post "https://policy.guard.svc:443/validate": connection refused\n';
const nodes = yaml(list(node('worker')));
const pods = json(list(pod('shop', 'web')));

it('does not pass over UTF-16 without a BOM, whatever its file is called', async () => {
  const report = await diagnoseFiles({
    'nodes.yaml': nodes,
    'output.txt': Buffer.from(pods, 'utf16le'),
  });
  expect(report.status).toBe('unknown');
  expect(JSON.stringify(report)).toContain(
    'output.txt is UTF-16 without a byte-order mark',
  );
});

it('tells the kinds of webhook configuration apart by their fields alone', async () => {
  const of = (name, webhook) => ({
    metadata: { name },
    webhooks: [{ clientConfig: {}, ...webhook }],
  });
  const { state } = await readText(
    json({ items: [of('a'), of('b', { reinvocationPolicy: 'Never' })] }),
  );
  expect(namesIn(state)).toEqual([
    'MutatingWebhookConfiguration /b',
    'ValidatingWebhookConfiguration /a',
  ]);
});

describe('a paste of several commands', () => {
  const outputs = [nodes, pods, FAULT.repeat(5)];
  const afterPrompt = prompt => text => `${prompt}kubectl get all\n${text}`;

  it.each([
    ['prompts', afterPrompt('[root@host ~]# ')],
    ['PowerShell’s prompts', afterPrompt('PS C:\\Users\\me> ')],
    ['bare commands', afterPrompt('')],
    ['fences', text => `And this:\n\`\`\`\n${text}\`\`\`\n`],
  ])('is read whole between %s, in any order', async (_, frame) => {
    for (const ordered of [outputs, outputs.toReversed()]) {
      for (const chunkSize of [7, 65536]) {
        const { state } = await readBuiltIn(
          streamOf(`\n${ordered.map(frame).join('')}`, chunkSize),
        );
        expect(namesIn(state)).toEqual(['Node /worker', 'Pod shop/web']);
        expect(state.logs).toHaveLength(1);
        expect(state.coverage.has('File')).toBe(false);
      }
    }
  });

  it.each([nodes, pods])(
    'is read whole where objects and a log were just joined',
    async objects => {
      for (const text of [objects + FAULT + FAULT, FAULT + FAULT + objects]) {
        for (const chunkSize of [7, 65536]) {
          const { state } = await readBuiltIn(streamOf(text, chunkSize));
          expect(namesIn(state)).toHaveLength(1);
          expect(state.logs.map(log => log.records)).toEqual([2]);
          expect(state.gaps).toEqual([]);
        }
      }
    },
  );

  it('is read whole where a log follows a cluster-info dump', async () => {
    const mark = 'logs for container app of pod shop/web ====\n';
    const { state } = await readText(
      `${pods}==== START ${mark}${FAULT}==== END ${mark}${FAULT}${FAULT}`,
    );
    expect(state.logs.map(log => [log.pod?.name, log.records])).toEqual([
      ['web', 1],
      [undefined, 2],
    ]);
  });

  it('keeps the line numbers of the whole paste', async () => {
    const text = outputs.map(afterPrompt('$ ')).join('');
    const { incidents } = await diagnoseInput(streamOf(text));
    expect(incidents[0].evidence.map(each => each.log?.line)).toContain(
      text.split('\n').indexOf(FAULT.trimEnd()) + 1,
    );
    const { state } = await readText(
      `${nodes}$ oc get pods -o json\n{"items": [\n`,
    );
    expect(state.gaps[0]).toContain(`line ${nodes.split('\n').length + 1}.`);
  });

  it('takes objects that were asked for one by one for no whole list', async () => {
    const { state } = await readText(
      [node('a'), node('b')].map(yaml).map(afterPrompt('$ ')).join(''),
    );
    expect(namesIn(state)).toEqual(['Node /a', 'Node /b']);
    expect(state.isRead({ kind: 'Node' })).toBe(false);
  });

  it.each([
    ['a failed command', nodes, 'error: You must be logged in\n', /logged in/],
    ['a token', nodes, 'Error from server: token=abc123\n', /\[masked\]$/],
    ['broken objects after a log', FAULT, pods.slice(0, 90), /truncated/],
  ])('names %s in coverage', async (_, first, output, detail) => {
    const { state } = await readText(first + afterPrompt('$ ')(output));
    expect(state.coverage.get('File')?.detail).toMatch(detail);
    expect(state.gaps).toHaveLength(1);
  });

  it('takes “not found” for an answer', async () => {
    const { state } = await readText(
      `${nodes}Error from server (NotFound): pods "a" not found\n`,
    );
    expect(state.coverage.has('File')).toBe(false);
  });

  it('is not cut at a command within an object or a pod’s log', async () => {
    const mark = 'logs for container app of pod shop/web ====\n';
    for (const text of [
      yaml({ note: 'run $ kubectl get pods', ...node('worker') }).replace(
        /^(note.*\n)(.*\n.*\n)/,
        '$2$1',
      ),
      `==== START ${mark}$ kubectl get pods\n==== END ${mark}${json(node('worker'))}`,
    ]) {
      expect(namesIn((await readText(text)).state)).toEqual(['Node /worker']);
    }
  });
});
