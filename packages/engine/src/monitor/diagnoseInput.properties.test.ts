import fc from 'fast-check';
import { dump } from 'js-yaml';
import { gzipSync } from 'node:zlib';
import {
  json,
  scratchFolders,
  streamOf,
  tarOf,
  yaml,
  zipOf,
} from '../sources/files/__testUtils__/inputs';
import {
  ago,
  clusterOperator,
  failedCsv,
  FAULTY_LOG,
  healthyNodes,
  lease,
  list,
  QUIET_LOG,
} from '../sources/files/__testUtils__/objects';
import { diagnoseInput } from './diagnoseInput';

jest.setTimeout(120_000);

const folderOf = scratchFolders();
const stored = object => ({
  ...object,
  metadata: { creationTimestamp: ago(86400), ...object.metadata },
});
const healthy = healthyNodes().map(stored);
const FAULTS = [
  failedCsv(),
  clusterOperator('dns', 3600, 'False'),
  lease('kube-system', 'kube-scheduler', 3600),
].map(stored);

/** Enough of a file to tell its format by. Less, joined to another file, is a stray word in that one. */
const FIRST_WORDS = 20;

/**
 * A faulty file. The only cuts that are not made are those that leave a whole, valid input without the fault:
 * before the faulty file's first words, before the end of a plain log's faulty line, and between two documents.
 */
const file = (name, content, from = FIRST_WORDS, borders = []) => ({
  name,
  bytes: Buffer.from(content),
  from,
  borders,
});

function documents(name, texts, separator) {
  const borders = texts.flatMap((_, i) => {
    const end = texts.slice(0, i + 1).join(separator).length;
    return Array.from({ length: separator.length + 2 }, (__, n) => end - 1 + n);
  });
  return file(name, texts.join(separator), FIRST_WORDS, borders);
}

const byKind = (objects, pathOf, listOf) =>
  Object.fromEntries(
    Object.entries(Object.groupBy(objects, each => each.kind)).map(
      ([kind, items]) => [
        pathOf(`${kind.toLowerCase()}s`, items[0]),
        listOf(kind, items),
      ],
    ),
  );

const inMustGather = (plural, { apiVersion, metadata: { namespace } }) =>
  `gather/${namespace ? `namespaces/${namespace}` : 'cluster-scoped-resources'}/${
    apiVersion === 'v1' ? 'core' : apiVersion.split('/')[0]
  }/${plural}.yaml`;

const FORMS = {
  json: objects => file('all.json', json(list(...objects))),
  yaml: objects => file('all.yaml', yaml(list(...objects))),
  unnamed: objects => file('get_all.v1', json(list(...objects))),
  jsonDocuments: objects => documents('all.json', objects.map(json), ''),
  yamlDocuments: objects =>
    documents(
      'all.yaml',
      objects.map(each => dump(each, { sortKeys: true, skipInvalid: true })),
      '---\n',
    ),
  log: () =>
    file(
      'api.log',
      QUIET_LOG + FAULTY_LOG + FAULTY_LOG,
      (QUIET_LOG + FAULTY_LOG).length,
    ),
  files: async objects =>
    file(
      'files.tar',
      await tarOf(
        byKind(
          objects,
          plural => `${plural}.json`,
          (_, items) => list(...items),
        ),
      ),
    ),
  mustGather: async objects =>
    file(
      'gather.tar',
      await tarOf({
        ...byKind(objects, inMustGather, (kind, items) => ({
          apiVersion: items[0].apiVersion,
          items,
          kind: `${kind}List`,
        })),
        'gather/timestamp': '2026-03-01 12:00:00 +0000 UTC m=+1\n',
      }),
    ),
};

const NEIGHBOURS = {
  none: {},
  log: { 'quiet.log': QUIET_LOG },
  list: { 'nodes.json': json(list(...healthy)) },
  yaml: { 'nodes.yaml': yaml(list(...healthy)) },
  later: { 'later/all.json': json(list(...healthyNodes({ age: -86400 }))) },
  bundle: { 'bundle/cluster-resources/nodes.json': json([healthy[0]]) },
  flatBundle: { 'cluster-resources/nodes.json': json([healthy[0]]) },
};

const beside = ({ name, bytes }, { neighbour, first, folder }) => {
  const own = { [folder + name]: bytes };
  return first
    ? { ...own, ...NEIGHBOURS[neighbour] }
    : { ...NEIGHBOURS[neighbour], ...own };
};

const STEPS = {
  cut(input, { at }) {
    const length =
      input.from + (at % Math.max(1, input.bytes.length - input.from));
    return input.borders.includes(length)
      ? input
      : { ...input, bytes: input.bytes.subarray(0, length) };
  },
  async join(input, { neighbour, first }) {
    const files = NEIGHBOURS[neighbour];
    const pack = {
      tar: () => tarOf(files),
      zip: () => zipOf(files),
      gz: () => gzipSync(Object.values(files).join('')),
    }[input.name.split('.').at(-1)];
    const other = Buffer.from(
      pack ? await pack() : Object.values(files).join(''),
    );
    const shift = first ? 0 : other.length;
    return {
      name: input.name,
      bytes: Buffer.concat(first ? [input.bytes, other] : [other, input.bytes]),
      from: input.from + shift,
      borders: input.borders.map(each => each + shift),
    };
  },
  gzip: ({ name, bytes }) => file(`${name}.gz`, gzipSync(bytes)),
  tar: async (input, step) => file('a.tar', await tarOf(beside(input, step))),
  zip: (input, step) => file('a.zip', zipOf(beside(input, step))),
};

const keyOf = table => fc.constantFrom(...Object.keys(table));
const step = fc.record({
  does: fc.oneof(fc.constant('cut'), keyOf(STEPS)),
  at: fc.noBias(fc.nat(100_000)),
  neighbour: keyOf(NEIGHBOURS),
  first: fc.boolean(),
  folder: fc.constantFrom('', 'more/'),
});

it('calls the same inputs healthy without their fault', async () => {
  for (const [form, make] of Object.entries(FORMS)) {
    const input =
      form === 'log' ? file('api.log', QUIET_LOG) : await make(healthy);
    const packed = await STEPS.zip(STEPS.gzip(input), {
      neighbour: 'log',
      folder: 'more/',
    });
    expect([
      form,
      (await diagnoseInput(streamOf(packed.bytes))).status,
    ]).toEqual([form, 'healthy']);
  }
});

it('never calls a faulty input healthy, however it is cut, nested and joined', async () => {
  await fc.assert(
    fc.asyncProperty(
      keyOf(FORMS),
      fc.nat(FAULTS.length - 1),
      fc.nat(healthy.length),
      fc.array(step, { maxLength: 4 }),
      fc.option(step, { freq: 2 }),
      async (form, fault, place, steps, inFolder) => {
        let input = await FORMS[form](
          healthy.toSpliced(place, 0, FAULTS[fault]),
        );
        for (const each of steps) input = await STEPS[each.does](input, each);
        const { status } = await diagnoseInput(
          inFolder
            ? { path: folderOf(beside(input, inFolder)) }
            : streamOf(input.bytes, 700),
        );
        expect(status).not.toBe('healthy');
      },
    ),
    { seed: 11, numRuns: 400 },
  );
});
