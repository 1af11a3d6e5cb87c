import type { JsonObject } from '@backstage/types';
import { freePort, run, ServerProcess } from '@cluster-health/scripts';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startPostgres } from '../postgres/startPostgres';

/** Runs a generated app's backend bundle as its Dockerfile does, on PostgreSQL, but on loopback. */
export async function startProductionBuild(
  folder: string,
  config: JsonObject,
  env: NodeJS.ProcessEnv,
): Promise<{ url: string; server: ServerProcess; stop(): Promise<void> }> {
  await run(['tar', 'xzf', 'packages/backend/dist/bundle.tar.gz'], {
    cwd: folder,
  });
  const postgres = await startPostgres();
  const port = await freePort();
  const url = `http://localhost:${port}`;
  const local = {
    app: { baseUrl: url },
    backend: {
      baseUrl: url,
      listen: `127.0.0.1:${port}`,
      database: { connection: postgres.connection },
    },
    auth: {
      providers: { guest: { dangerouslyAllowOutsideDevelopment: true } },
    },
    ...config,
  };
  writeFileSync(join(folder, 'test.local.yaml'), JSON.stringify(local));

  const configs = [
    'app-config.yaml',
    'app-config.production.yaml',
    'test.local.yaml',
  ];
  const server = await ServerProcess.start(
    [
      'node',
      'packages/backend',
      ...configs.flatMap(file => ['--config', file]),
    ],
    {
      cwd: folder,
      env: {
        ...env,
        NODE_ENV: 'production',
        NODE_OPTIONS: '--no-node-snapshot',
        LOG_LEVEL: 'warn',
      },
      readyUrl: `http://127.0.0.1:${port}/.backstage/health/v1/readiness`,
    },
  );
  return {
    url,
    server,
    async stop() {
      await server.stop();
      await postgres.stop();
    },
  };
}
