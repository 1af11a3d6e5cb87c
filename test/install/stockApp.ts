import { run } from '@cluster-health/scripts';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

export type FrontendSystem = 'new' | 'legacy';

const GENERATORS: Record<FrontendSystem, string[]> = {
  new: ['@backstage/create-app@0.9.2'], // Backstage 1.55
  legacy: ['@backstage/create-app@0.8.4', '--legacy'], // Backstage 1.52
};

/** For every Yarn command in a generated app. */
export const STOCK_APP_ENV = {
  // eslint-disable-next-line no-restricted-syntax -- this runs only from a checkout
  YARN_PLUGINS: join(__dirname, 'yarn-plugin-exact-release.js'),
  // No native module is needed on PostgreSQL, so no compiler is either.
  YARN_ENABLE_SCRIPTS: 'false',
};

/**
 * Leaves in `folder` a generated Backstage app with its dependencies installed. The legacy one lacks
 * the optional plugins. An app from an earlier run is put back as it was generated.
 */
export async function prepareStockApp(
  folder: string,
  system: FrontendSystem,
  env: NodeJS.ProcessEnv,
): Promise<void> {
  const git = (...args: string[]) =>
    run(
      [
        'git',
        '-c',
        'user.name=test',
        '-c',
        'user.email=test@example.com',
        '--git-dir',
        '.git',
        ...args,
      ],
      { cwd: folder },
    );
  const install = () => run(['yarn', 'install'], { cwd: folder, env });

  if (existsSync(join(folder, '.git/refs/tags/stock'))) {
    await git('reset', '--hard', 'stock');
    await install();
    return;
  }
  rmSync(folder, { recursive: true, force: true });
  await run(
    ['npx', '--yes', ...GENERATORS[system], '--skip-install', '--path', folder],
    {
      cwd: dirname(folder),
      input: `${basename(folder)}\n`,
    },
  );
  if (system === 'legacy') removeOptionalPlugins(folder);
  await install();
  await git('init');
  await git('add', '--all');
  await git('commit', '--allow-empty', '--message', 'Stock app');
  await git('tag', 'stock');
}

function removeOptionalPlugins(folder: string): void {
  const optional = String.raw`@backstage/[a-z-]*(kubernetes|mcp-actions|notifications|signals)[a-z-]*`;
  const remove = (file: string, ...patterns: string[]) => {
    const path = join(folder, 'packages', file);
    let text = readFileSync(path, 'utf8');
    for (const pattern of patterns) {
      const shorter = text.replace(new RegExp(pattern, 'g'), '');
      if (shorter === text)
        throw new Error(`${path} has nothing like ${pattern}`);
      text = shorter;
    }
    writeFileSync(path, text);
  };
  const dependency = String.raw` *"${optional}": ".*",\n`;
  const imported = String.raw`import \{[^}]*\} from '${optional}';\n`;

  remove('app/package.json', dependency);
  remove('backend/package.json', dependency);
  remove(
    'backend/src/index.ts',
    String.raw`backend\.add\(\s*import\('${optional}'\),?\s*\);\n`,
  );
  remove(
    'app/src/App.tsx',
    imported,
    ' *<SignalsDisplay />\n',
    ' *<Route path="/notifications".*\n',
  );
  remove(
    'app/src/components/Root/Root.tsx',
    imported,
    ' *<NotificationsSidebarItem />\n',
  );
  remove(
    'app/src/components/catalog/EntityPage.tsx',
    imported,
    String.raw` *<EntityLayout.Route\s+path="/kubernetes"[^]*?</EntityLayout.Route>\n`,
  );
}
