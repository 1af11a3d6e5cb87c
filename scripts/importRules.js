// Which way imports may point, as ESLint overrides. docs/architecture.md gives the reasons.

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

// Of two entries that match a file, the later one holds.
module.exports = [
  limit('plugins/cluster-health-common/**', [onlyWorkspaces()]),
  limit('packages/engine/src/**', [...engineLimits, inputAndOutput]),
  limit('packages/engine/src/{sources,runbooks}/**', engineLimits),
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
