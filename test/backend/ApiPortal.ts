import type { JsonObject } from '@backstage/types';
import type { ClusterHealth } from '@cluster-health/backstage-plugin-cluster-health-common';
import { Portal } from '@cluster-health/scripts';
import { randomBytes } from 'node:crypto';

interface Options {
  /** `backend.database`; by default, SQLite in memory. */
  database?: JsonObject;
  config?: JsonObject;
  /** Further entries of `backend.auth.externalAccess`. */
  tokens?: JsonObject[];
  env?: NodeJS.ProcessEnv;
}

/** The demo backend in a process of its own, called with a service token. */
export class ApiPortal {
  static async start({
    database,
    config,
    tokens = [],
    env,
  }: Options): Promise<ApiPortal> {
    const token = randomBytes(24).toString('hex');
    const auth = {
      externalAccess: [
        { type: 'static', options: { token, subject: 'test' } },
        ...tokens,
      ],
    };
    const backend = { auth, database };
    return new ApiPortal(
      await Portal.start({ config: { ...config, backend }, env }),
      token,
    );
  }

  private constructor(
    readonly portal: Portal,
    readonly token: string,
  ) {}

  /** `path` is below /api. */
  async read<T>(path: string): Promise<T> {
    const response = await fetch(
      `${this.portal.url.replace('localhost', '127.0.0.1')}/api${path}`,
      {
        headers: { authorization: `Bearer ${this.token}` },
      },
    );
    if (!response.ok)
      throw new Error(`${path}: ${response.status} ${await response.text()}`);
    return (await response.json()) as T;
  }

  async clusters(): Promise<ClusterHealth[]> {
    return (
      await this.read<{ clusters: ClusterHealth[] }>('/cluster-health/clusters')
    ).clusters;
  }
}
