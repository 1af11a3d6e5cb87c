import { ClusterConnection } from '@cluster-health/engine';
import { readFile } from 'node:fs/promises';
import { isIPv6 } from 'node:net';
import { join } from 'node:path';

/** The cluster in which this process runs, if any. By address, which works while the cluster's DNS does not. */
export function podConnection(
  accountFolder: string,
): ClusterConnection | undefined {
  const { KUBERNETES_SERVICE_HOST: host, KUBERNETES_SERVICE_PORT: port = 443 } =
    process.env;
  if (!host) return undefined;
  return {
    server: `https://${isIPv6(host) ? `[${host}]` : host}:${port}`,
    caFile: join(accountFolder, 'ca.crt'),
    credentials: async () => ({
      token: await readFile(join(accountFolder, 'token'), 'utf8'),
      // The kubelet renews the file, so its end is no news. This says when to read it again.
      expiresAt: Date.now() + 90_000,
    }),
  };
}
