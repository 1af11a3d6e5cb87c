import { readFile } from 'node:fs/promises';
import type { RequestOptions } from 'node:https';
import { ClusterCredentials } from '../connection/ClusterConnection';
import { DEFAULT_TIMINGS } from '../connection/Timings';
import { KubeconfigCluster, KubeconfigUser } from './loadKubeconfig';
import { OidcLogin } from './OidcLogin';
import { execConfig, runExecPlugin } from './runExecPlugin';

/** The client library runs these providers' commands synchronously, which would stall every cluster. */
const REMOVED_PROVIDERS: Record<string, string | undefined> = {
  gcp: 'gke-gcloud-auth-plugin',
  azure: 'kubelogin',
};

/** The token, certificate or password of a kubeconfig's user. */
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
  cluster: KubeconfigCluster,
): Promise<ClusterCredentials> {
  const successor = REMOVED_PROVIDERS[user.authProvider?.name];
  if (successor) {
    throw new Error(
      `the ${user.authProvider.name} auth-provider was removed from Kubernetes. Change the kubeconfig to use ${successor}.`,
    );
  }
  const { impersonation } = user;
  if (Object.keys(impersonation).length && !impersonation['impersonate-user']) {
    throw new Error(
      `the user ${user.name} has as-uid, as-groups or as-user-extra, which needs a user name in “as”.`,
    );
  }
  const oidc = user.authProvider?.name === 'oidc';
  const stored = await storedCredentials({
    ...user,
    password: user.password ?? '',
    impersonateUser: undefined,
    exec: undefined,
    ...(oidc && { authProvider: undefined }),
  });
  // In kubectl's order. Whatever the file gives spares the plugin a run, which may ask for a login.
  if (user.tokenFile) {
    const token = await readFile(user.tokenFile, 'utf8').catch(error => {
      if (!user.token) throw error;
      return user.token;
    });
    return { ...stored, token };
  }
  if (stored.headers?.Authorization) return stored;
  if (oidc) return { ...stored, ...(await OidcLogin.credentials(user)) };
  if (!user.exec || (stored.cert && stored.key)) return stored;

  const clusterInfo = {
    server: cluster.server,
    'tls-server-name': cluster.tlsServerName,
    'insecure-skip-tls-verify': cluster.skipTLSVerify || undefined,
    'certificate-authority-data': cluster.caFile
      ? await readFile(cluster.caFile, 'base64')
      : cluster.caData,
    'proxy-url': cluster.proxyUrl,
    'disable-compression': cluster.disableCompression || undefined,
    config: cluster.execConfig ?? null,
  };
  return runExecPlugin(
    execConfig(user.exec),
    clusterInfo,
    DEFAULT_TIMINGS.request,
  );
}
