// Which way imports may point, as ESLint overrides. docs/architecture.md gives the reasons.

const { readdirSync } = require('node:fs');
const { join } = require('node:path');

const plugin = '@cluster-health/backstage-plugin-cluster-health';
const common = `${plugin}-common`;
const node = `${plugin}-node`;
const engine = '@cluster-health/engine';

const tests = ['**/*.test.*', '**/__testUtils__/**'];

function onlyWorkspaces(...allowed) {
  return {
    group: ['@cluster-health/*', ...allowed.map(name => `!${name}`)],
    message: `Of this repository's packages, this one may import: ${allowed.join(', ') || 'none'}.`,
  };
}

const engineLimits = [
  onlyWorkspaces(common),
  {
    group: [common, '@backstage/*'],
    allowTypeImports: true,
    message: 'The engine runs without Backstage: import only types from here.',
  },
];

const inputAndOutput = {
  group: [
    ...[
      'child_process',
      'dgram',
      'dns',
      'fs',
      'http',
      'http2',
      'https',
      'net',
      'tls',
    ].flatMap(name => [`/${name}`, `node:${name}`]),
    '@kubernetes/client-node',
  ],
  allowTypeImports: true,
  message: 'Only sources/ talks to a cluster or reads files.',
};

function limit(files, patterns) {
  return {
    files,
    excludedFiles: tests,
    rules: {
      '@typescript-eslint/no-restricted-imports': ['error', { patterns }],
      // The same for `require`, which loads heavy libraries on first use.
      'no-restricted-modules': [
        'error',
        {
          patterns: patterns.flatMap(({ group }) =>
            group.map(name => name.replace(/^\//, '')),
          ),
        },
      ],
    },
  };
}

/** The folders of the engine, and which others each may import. */
const LAYERS = {
  core: [],
  model: ['core'],
  packs: ['core', 'model'],
  judge: ['core', 'model'],
  sources: ['core', 'model'],
  monitor: ['core', 'model', 'packs', 'judge', 'sources'],
  config: ['core', 'monitor', 'sources'],
  report: ['core'],
};

function engineLayers() {
  const basePath = join(__dirname, '../packages/engine/src');
  const packs = readdirSync(join(basePath, 'packs'), { withFileTypes: true })
    .filter(each => each.isDirectory())
    .map(each => each.name);
  const zones = [
    ...Object.entries(LAYERS).map(([target, allowed]) => ({
      target,
      from: '.',
      except: [target, ...allowed],
      message: `${target}/ may import: ${allowed.join(', ') || 'no other folder'}.`,
    })),
    ...packs.map(pack => ({
      target: `packs/${pack}`,
      from: 'packs',
      except: [pack],
      message:
        'Packs meet through references and hooks, or share a question in model/.',
    })),
  ];
  return {
    files: 'packages/engine/src/**',
    excludedFiles: tests,
    plugins: ['import'],
    settings: { 'import/resolver': { node: { extensions: ['.ts'] } } },
    rules: { 'import/no-restricted-paths': ['error', { basePath, zones }] },
  };
}

// Of two entries that match a file, the later one holds.
module.exports = [
  limit('plugins/cluster-health-common/**', [onlyWorkspaces()]),
  limit('packages/engine/src/**', [...engineLimits, inputAndOutput]),
  limit('packages/engine/src/sources/**', engineLimits),
  engineLayers(),
  limit('packages/cli/src/**', [onlyWorkspaces(engine)]),
  limit('plugins/cluster-health-node/**', [onlyWorkspaces(common, engine)]),
  limit('plugins/cluster-health-backend/**', [
    onlyWorkspaces(common, engine, node),
  ]),
  limit('plugins/cluster-health/**', [onlyWorkspaces(common)]),
  limit('packages/app/**', [onlyWorkspaces(plugin, common)]),
  limit('packages/backend/**', [
    onlyWorkspaces(`${plugin}-backend`, node, common),
  ]),
];
