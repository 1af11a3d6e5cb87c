import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { publishedPackages, readManifest } from '../publishedPackages';
import { repoRoot } from '../repoRoot';
import { run } from '../run';

const packages = publishedPackages();
const staging = mkdtempSync(join(tmpdir(), 'cluster-health-pack-'));
const backstageCli = [
  'node',
  require.resolve('@backstage/cli/bin/backstage-cli'),
];

/**
 * `yarn pack` rewrites each package.json in place while it works, which breaks whatever else runs
 * from the tree, and stays broken if interrupted. So the packages are laid out in a staging folder.
 */
async function pack(destination: string): Promise<void> {
  console.error('dev: compiling types');
  await run(['node', 'node_modules/typescript/bin/tsc', '--noCheck'], {
    cwd: repoRoot,
  });
  console.error('dev: building packages');
  await run([...backstageCli, 'repo', 'build'], { cwd: repoRoot });
  const names = packages.map(({ manifest }) => manifest.name);
  await run([...backstageCli, 'build-workspace', staging, ...names], {
    cwd: repoRoot,
  });

  for (const { folder } of packages) {
    const staged = join(staging, folder);
    finishManifest(staged);
    copyFileSync(join(repoRoot, 'LICENSE'), join(staged, 'LICENSE'));
    const file = await run(
      [
        'npm',
        'pack',
        '--silent',
        '--workspaces=false',
        '--pack-destination',
        destination,
      ],
      { cwd: staged },
    );
    console.log(join(destination, file.trim()));
  }
}

function finishManifest(staged: string): void {
  const { scripts, devDependencies, ...manifest } = readManifest(staged);
  for (const { manifest: sibling } of packages) {
    if (manifest.dependencies?.[sibling.name]) {
      manifest.dependencies[sibling.name] = `^${sibling.version}`;
    }
  }
  writeFileSync(
    join(staged, 'package.json'),
    `${JSON.stringify(manifest, null, 2)}\n`,
  );
}

process.once('exit', () => rmSync(staging, { recursive: true, force: true }));
process.once('SIGINT', () => process.exit(130));
pack(resolve(process.argv[2])).catch(error => {
  console.error(`dev: ${error.message}`);
  process.exitCode = 1;
});
