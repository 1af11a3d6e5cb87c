import type { JsonObject } from '@backstage/types';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort } from './freePort';
import { repoRoot } from './repoRoot';
import { ServerProcess } from './ServerProcess';

export interface PortalOptions {
  /** Laid over app-config.yaml. */
  config?: JsonObject;
  /** Added to the backend's environment. */
  env?: NodeJS.ProcessEnv;
  /** A compiled backend, to run in place of the source. */
  compiled?: string;
  /** Used if it is free. */
  port?: number;
  /** Shows the backend's warnings and errors on standard error. */
  echo?: boolean;
}

/** The demo portal on one loopback port: `./dev backend`, which also serves the built frontend. */
export class Portal {
  static async start(options: PortalOptions = {}): Promise<Portal> {
    const port = await freePort(options.port);
    const url = `http://localhost:${port}`;
    const address = {
      app: { baseUrl: url },
      backend: {
        baseUrl: url,
        listen: { host: '127.0.0.1', port },
        cors: { origin: url },
      },
    };

    const folder = mkdtempSync(join(tmpdir(), 'cluster-health-portal-'));
    // Backstage watches its config files, so they stay for as long as it may run.
    process.once('exit', () =>
      rmSync(folder, { recursive: true, force: true }),
    );
    const configs = [address, options.config ?? {}].flatMap((config, index) => {
      const file = join(folder, `${index}.yaml`);
      writeFileSync(file, JSON.stringify(config));
      return ['--config', file];
    });

    const command = options.compiled
      ? [
          'node',
          options.compiled,
          '--config',
          join(repoRoot, 'app-config.yaml'),
        ]
      : [join(repoRoot, 'dev'), 'backend'];
    const server = await ServerProcess.start([...command, ...configs], {
      cwd: repoRoot,
      env: {
        NODE_ENV: 'development',
        LOG_LEVEL: process.env.LOG_LEVEL ?? 'warn',
        ...options.env,
      },
      readyUrl: `http://127.0.0.1:${port}/.backstage/health/v1/readiness`,
      echo: options.echo,
    });
    return new Portal(url, server);
  }

  private constructor(
    readonly url: string,
    readonly server: ServerProcess,
  ) {}

  stop(): Promise<void> {
    return this.server.stop();
  }
}
