import type { Cluster } from '@kubernetes/client-node';
import { readFile } from 'node:fs/promises';
import type { RequestOptions } from 'node:https';
import { ClusterCredentials } from '../connection/ClusterConnection';
import { DEFAULT_TIMINGS } from '../Timings';
import { KubeconfigUser } from './loadKubeconfig';
import { execConfig, runExecPlugin } from './runExecPlugin';

/** The client library runs these providers' commands synchronously, which would stall every cluster. */
const REMOVED_PROVIDERS: Record<string, string | undefined> = {
  gcp: 'gke-gcloud-auth-plugin',
  azure: 'kubelogin',
};

/** The token, certificate, password or OIDC login of a kubeconfig's user. */
async function storedCredentials(
  user: KubeconfigUser,
): Promise<ClusterCredentials> {
  const { KubeConfig } =
    require('@kubernetes/client-node') as typeof import('@kubernetes/client-node');
  const config = new KubeConfig();
  // The library connects nowhere: it only fills in `options`.
  config.loadFromClusterAndUser(
    { name: 'unused', server: 'https://unused', skipTLSVerify: false },
    user,
  );
  const options: RequestOptions = {};
  await config.applyToHTTPSOptions(options);
  return {
    cert: options.cert?.toString(),
    key: options.key?.toString(),
    headers: {
      ...(options.auth && {
        Authorization: `Basic ${Buffer.from(options.auth).toString('base64')}`,
      }),
      ...Object.fromEntries(
        Object.entries(options.headers ?? {}).map(([name, value]) => [
          name,
          String(value).trim(),
        ]),
      ),
    },
  };
}

/** Reads files and runs the plugin anew on each call, so that what was rotated is picked up. */
export async function userCredentials(
  user: KubeconfigUser,
  cluster: Cluster,
): Promise<ClusterCredentials> {
  const successor = REMOVED_PROVIDERS[user.authProvider?.name];
  if (successor) {
    throw new Error(
      `the ${user.authProvider.name} auth-provider was removed from Kubernetes. Change the kubeconfig to use ${successor}.`,
    );
  }
  const stored = await storedCredentials({ ...user, exec: undefined });
  if (user.tokenFile)
    return { ...stored, token: await readFile(user.tokenFile, 'utf8') };
  if (!user.exec || user.token) return stored;

  const clusterInfo = {
    server: cluster.server,
    'tls-server-name': cluster.tlsServerName,
    'insecure-skip-tls-verify': cluster.skipTLSVerify,
    'certificate-authority-data': cluster.caFile
      ? await readFile(cluster.caFile, 'base64')
      : cluster.caData,
    'proxy-url': cluster.proxyUrl,
  };
  const issued = await runExecPlugin(
    execConfig(user.exec),
    clusterInfo,
    DEFAULT_TIMINGS.request,
  );
  return {
    ...stored,
    ...issued,
    cert: issued.cert ?? stored.cert,
    key: issued.key ?? stored.key,
  };
}
