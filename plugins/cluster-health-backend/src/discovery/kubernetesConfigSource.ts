import { Config } from '@backstage/config';
import { ClusterConnection, isWebUrl } from '@cluster-health/engine';
import { existsSync } from 'node:fs';
import { ClusterAccess, ClusterSource, FoundCluster } from './ClusterSource';
import { KubernetesPluginSource } from './KubernetesPluginSource';
import { tokenAccess } from './tokenAccess';

const POD_ACCOUNT = '/var/run/secrets/kubernetes.io/serviceaccount';

/** Names that only a pod can resolve, and that mean its own cluster. */
const IN_CLUSTER_HOST = /^kubernetes(\.default(\.svc(\..+)?)?)?$/;

/** The stock plugin's `authMetadata` stands over the keys beside it. */
function authOf(config: Config): { provider: string; token?: string } {
  const metadata =
    config.getOptional<Record<string, string | undefined>>('authMetadata') ??
    {};
  const token =
    metadata.serviceAccountToken ?? config.getOptional('serviceAccountToken');
  return {
    provider:
      metadata['kubernetes.io/auth-provider'] ??
      config.getString('authProvider'),
    token: typeof token === 'string' ? token.trim() : undefined,
  };
}

/**
 * The stock plugin takes a service account without a token for the cluster that Backstage runs in,
 * whatever its `url`. A token that was lost would so show another cluster's health: the `url` must agree.
 */
function inClusterAccess(url: string): ClusterAccess {
  const { KUBERNETES_SERVICE_HOST: host, KUBERNETES_SERVICE_PORT: port = 443 } =
    process.env;
  const noToken = (otherwise: string): ClusterAccess => ({
    type: 'none',
    reason: `Not monitored: the cluster has no token. If its serviceAccountToken comes from an environment variable, check that it is set. ${otherwise}`,
  });
  if (!host || !existsSync(`${POD_ACCOUNT}/token`))
    return noToken(
      'Backstage does not run in a pod, whose account it could use.',
    );
  const server = `https://${host.includes(':') ? `[${host}]` : host}:${port}`;
  const given = URL.parse(url);
  if (
    !IN_CLUSTER_HOST.test(given?.hostname ?? '') &&
    given?.origin !== new URL(server).origin
  ) {
    return noToken(
      'If it is the cluster that Backstage runs in, give it the url https://kubernetes.default.svc.',
    );
  }
  return tokenAccess(
    { server, caFile: `${POD_ACCOUNT}/ca.crt` },
    { file: `${POD_ACCOUNT}/token` },
  );
}

async function toCluster(
  config: Config,
  plugin: KubernetesPluginSource,
): Promise<FoundCluster> {
  const name = config.getString('name');
  const endpoint: ClusterConnection = {
    server: config.getString('url'),
    caData: config.getOptionalString('caData'),
    caFile: config.getOptionalString('caFile'),
    skipTLSVerify: config.getOptionalBoolean('skipTLSVerify'),
  };
  const { provider, token } = authOf(config);
  const ownAccess = () =>
    token ? tokenAccess(endpoint, { token }) : inClusterAccess(endpoint.server);
  return {
    name,
    info: {
      title: config.getOptionalString('title'),
      consoleUrl: [config.getOptionalString('dashboardUrl') ?? ''].find(
        isWebUrl,
      ),
    },
    endpoint,
    access:
      provider === 'serviceAccount'
        ? ownAccess()
        : await plugin.accessTo(name, provider),
  };
}

/** The stock `config` locator. A service account reaches its cluster without the Kubernetes plugin. */
export function kubernetesConfigSource(
  config: Config,
  plugin: KubernetesPluginSource,
): ClusterSource {
  return {
    id: 'kubernetes-config',
    label: "'kubernetes.clusterLocatorMethods'",
    isConfig: true,
    async list() {
      const clusters = (
        config.getOptionalConfigArray('kubernetes.clusterLocatorMethods') ?? []
      )
        .filter(method => method.getString('type') === 'config')
        .flatMap(method => method.getOptionalConfigArray('clusters') ?? []);
      return Promise.all(clusters.map(each => toCluster(each, plugin)));
    },
  };
}
