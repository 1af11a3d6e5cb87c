import { freePort, run, ServerProcess } from '@cluster-health/scripts';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';

/** An empty npm registry on loopback, and the environment in which npm and Yarn can use it. */
export async function startRegistry(
  folder: string,
): Promise<{ server: ServerProcess; env: NodeJS.ProcessEnv }> {
  mkdirSync(folder, { recursive: true });
  await run(
    ['npm', 'install', '--prefix', folder, '--ignore-scripts', 'verdaccio@6'],
    { cwd: folder },
  );
  rmSync(join(folder, 'storage'), { recursive: true, force: true });
  writeFileSync(
    join(folder, 'config.yaml'),
    stringify({
      storage: './storage',
      web: { enable: false },
      packages: { '@cluster-health/*': { access: '$all', publish: '$all' } },
    }),
  );

  const host = `127.0.0.1:${await freePort()}`;
  const server = await ServerProcess.start(
    [
      'node',
      'node_modules/.bin/verdaccio',
      '--config',
      'config.yaml',
      '--listen',
      host,
    ],
    { cwd: folder, readyUrl: `http://${host}/-/ping` },
  );
  // npm will not publish without a token, though this registry asks for none.
  writeFileSync(join(folder, 'npmrc'), `//${host}/:_authToken=anonymous\n`);
  return {
    server,
    env: {
      REGISTRY: `http://${host}`,
      NPM_CONFIG_GLOBALCONFIG: join(folder, 'npmrc'),
      YARN_UNSAFE_HTTP_WHITELIST: '127.0.0.1',
    },
  };
}
