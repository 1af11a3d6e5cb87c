import { ESLint } from 'eslint';
import { join } from 'node:path';
import { repoRoot } from './repoRoot';

const plugin = '@cluster-health/backstage-plugin-cluster-health';
const eslint = new ESLint({
  cwd: repoRoot,
  useEslintrc: false,
  overrideConfigFile: join(repoRoot, '.eslintrc.js'),
  baseConfig: {
    parser: '@typescript-eslint/parser',
    plugins: ['@typescript-eslint'],
  },
});

async function complaints(folder, code) {
  const [result] = await eslint.lintText(code, {
    filePath: join(repoRoot, folder, 'example.ts'),
  });
  return result.messages.map(({ ruleId }) => ruleId);
}

describe('import directions', () => {
  jest.setTimeout(60_000);

  it.each([
    [
      'plugins/cluster-health-common/src',
      `import { a } from '@cluster-health/engine'`,
    ],
    [
      'plugins/cluster-health/src',
      `import type { A } from '@cluster-health/engine'`,
    ],
    [
      'plugins/cluster-health-backend/src',
      `import { a } from '@cluster-health/cli'`,
    ],
    [
      'plugins/cluster-health-node/src',
      `export { a } from '${plugin}-backend'`,
    ],
    ['packages/cli/src', `import { a } from '${plugin}-common'`],
    ['packages/engine/src/sources', `import { a } from '${plugin}-common'`],
    ['packages/engine/src/sources', `require('@backstage/errors')`],
    ['packages/engine/src/judge', `import { a } from 'node:fs/promises'`],
    ['packages/engine/src/judge', `require('@kubernetes/client-node')`],
    ['packages/engine/src/core', `import { a } from '../model/trim'`],
    ['packages/engine/src/model', `import { a } from '../packs/olm/kinds'`],
    ['packages/engine/src/packs/nodes', `import { a } from '../olm/kinds'`],
    ['packages/engine/src/judge', `import { a } from '../packs'`],
    ['packages/engine/src/sources', `import { a } from '../judge/judge'`],
    ['packages/engine/src/report', `import { a } from '../model/trim'`],
  ])('refuses in %s: %s', async (folder, code) => {
    expect(await complaints(folder, code)).toEqual([
      expect.stringMatching(/no-restricted/),
    ]);
  });

  it.each([
    ['plugins/cluster-health/src', `import { a } from '${plugin}-common'`],
    ['packages/cli/src', `import { a } from '@cluster-health/engine'`],
    ['packages/engine/src/judge', `import type { A } from '${plugin}-common'`],
    ['packages/engine/src/judge', `import { a } from './dns'`],
    ['packages/engine/src/sources', `import { a } from 'node:fs/promises'`],
    ['packages/engine/src/packs/olm', `import { a } from './kinds'`],
    ['packages/engine/src/packs/olm', `import { a } from '../../model/trim'`],
    ['packages/engine/src/monitor', `import { a } from '../packs'`],
  ])('allows in %s: %s', async (folder, code) => {
    expect(await complaints(folder, code)).toEqual([]);
  });
});
