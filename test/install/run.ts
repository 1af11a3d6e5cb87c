import { repoRoot, run } from '@cluster-health/scripts';
import { existsSync, globSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { failCsv, Lab } from '../lab';
import { checkCliFromGit, checkCliFromTarballs } from './checkCli';
import { checkPortal } from './checkPortal';
import { Guide } from './Guide';
import type { Setting } from './Setting';
import { startRegistry } from './startRegistry';

const TARGETS: Record<
  string,
  (folder: string, setting: Setting) => Promise<void>
> = {
  cli: checkCliFromTarballs,
  'cli-git': checkCliFromGit,
  new: (folder, setting) => checkPortal(folder, 'new', setting),
  legacy: (folder, setting) => checkPortal(folder, 'legacy', setting),
};

/** Outside the checkout, so that nothing resolves to its node_modules. Kept, since it is slow to fill. */
const work = resolve(
  process.env.INSTALL_TEST_DIR ?? join(tmpdir(), 'cluster-health-install'),
);

async function main(targets: string[]): Promise<boolean> {
  const unknown = targets.find(target => !(target in TARGETS));
  if (unknown)
    throw new Error(
      `There is no target '${unknown}'. There are: ${Object.keys(TARGETS).join(' ')}`,
    );
  console.log(`Working in ${work}`);

  const registry = await startRegistry(join(work, 'registry'));
  // The controller manager is what fills a service account's token Secret.
  const lab = await Lab.start({ apis: ['olm'], controllers: true });
  try {
    const guide = new Guide({
      ...registry.env,
      ...privateYarnCache(),
      KUBECONFIG: lab.kubeconfig('admin'),
    });
    const clone = standInForClone();
    guide.env.CLONE = clone;
    guide.env.TARBALLS = join(clone, 'tarballs');
    await guide.follow('Publish the packages', clone);
    await guide.follow('Let it read the cluster', clone);

    const { name: brokenCsv } = await failCsv(lab);
    const csvs = await run(
      ['kubectl', 'get', 'clusterserviceversions', '-A', '-o', 'yaml'],
      { cwd: work, env: guide.env },
    );
    const setting = {
      guide,
      lab,
      brokenCsv,
      dump: lab.write('dump.yaml', csvs),
    };

    let failed = 0;
    for (const target of targets) {
      console.log(`== ${target}`);
      try {
        await TARGETS[target](join(work, target), setting);
      } catch (error) {
        console.error(error);
        failed += 1;
      }
    }
    console.log(`${targets.length - failed} passed, ${failed} failed`);
    return failed === 0;
  } finally {
    await lab.stop();
    await registry.server.stop();
  }
}

/** Has what the guide uses of a clone, so that the tarballs do not land in the real one. */
function standInForClone(): string {
  const folder = join(work, 'clone');
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  for (const name of ['dev', 'deploy'])
    symlinkSync(join(repoRoot, name), join(folder, name));
  return folder;
}

/** Each run publishes other contents under the same versions, which must not stay in any cache. */
function privateYarnCache(): NodeJS.ProcessEnv {
  const folder = join(work, 'yarn');
  if (existsSync(folder)) {
    for (const stale of globSync(
      ['cache/@cluster-health-*', 'metadata/**/127.0.0.1'],
      { cwd: folder },
    )) {
      rmSync(join(folder, stale), { recursive: true });
    }
  }
  return {
    YARN_GLOBAL_FOLDER: folder,
    YARN_ENABLE_IMMUTABLE_INSTALLS: 'false',
  };
}

const requested = process.argv.slice(2);
process.once('SIGINT', () => process.exit(130));
main(requested.length > 0 ? requested : Object.keys(TARGETS)).then(
  passed => process.exit(passed ? 0 : 1),
  error => {
    console.error(error.message);
    process.exit(1);
  },
);
