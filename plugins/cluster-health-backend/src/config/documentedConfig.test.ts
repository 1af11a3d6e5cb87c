import { loadConfigSchema } from '@backstage/config-loader';
import {
  listCheckIds,
  readSettings,
  unknownCheckKeys,
} from '@cluster-health/engine';
import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { parse } from 'yaml';

const root = resolve(__dirname, '../../../..');
const pages = [
  ...readdirSync(resolve(root, 'docs')).map(name => `docs/${name}`),
  ...readdirSync(root),
  'plugins/cluster-health-backend/README.md',
].filter(name => name.endsWith('.md'));

const examples = pages.flatMap(page =>
  [
    ...readFileSync(resolve(root, page), 'utf8').matchAll(
      /```ya?ml\n([^]*?)```/g,
    ),
  ]
    .map(([, block]) => block)
    .filter(block => /^\s*clusterHealth:/m.test(block))
    .map((block, index) => [
      `${page}, example ${index + 1}`,
      {
        clusterHealth: parse(
          block.replace(/\$\{\w+\}/g, 'https://from.environment'),
        ).clusterHealth,
      },
    ]),
);

describe('the config examples in the manual', () => {
  let schema;
  const validate = data => schema.process([{ data, context: 'example' }]);

  beforeAll(async () => {
    schema = await loadConfigSchema({
      dependencies: [],
      packagePaths: [resolve(__dirname, '../../package.json')],
      excludePackageDependencies: true,
      noUndeclaredProperties: true,
    });
  }, 180_000);

  it.each(examples)('%s fits the schema, and starts the plugin', (_, data) => {
    const checkIds = listCheckIds();
    expect(() => validate(data)).not.toThrow();
    const settings = readSettings(data.clusterHealth);
    expect(unknownCheckKeys(settings, checkIds)).toEqual([]);
  });

  it('are held to a schema that refuses an unknown key and marks tokens as secret', () => {
    expect(() => validate({ clusterHealth: { kubeConfig: 'file' } })).toThrow(
      'kubeConfig',
    );
    const data = {
      clusterHealth: {
        clusters: [{ name: 'a', serviceAccountToken: 'hidden' }],
      },
    };
    const secrets = schema.process([{ data, context: 'example' }], {
      visibility: ['secret'],
    });
    expect(JSON.stringify(secrets)).toContain('hidden');
  });
});
