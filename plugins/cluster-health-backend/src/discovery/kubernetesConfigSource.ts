import { Config } from '@backstage/config';
import { ClusterConnection } from '@cluster-health/engine';
import { existsSync } from 'node:fs';
import { isWebUrl } from '../config/values';
import { ClusterAccess, ClusterSource, FoundCluster } from './ClusterSource';
import { KubernetesPluginSource } from './KubernetesPluginSource';
import { tokenAccess } from './tokenAccess';

const POD_ACCOUNT = '/var/run/secrets/kubernetes.io/serviceaccount';

/** As in the stock plugin, a service account without a token means the cluster that Backstage runs in. */
function inClusterAccess(): ClusterAccess {
  const { KUBERNETES_SERVICE_HOST: host, KUBERNETES_SERVICE_PORT: port = 443 } =
    process.env;
  if (!host || !existsSync(`${POD_ACCOUNT}/token`)) {
    const reason =
      'Not monitored: the cluster has no serviceAccountToken in config, and Backstage does not run in a pod. If the token comes from an environment variable, check that it is set.';
    return { type: 'none', reason };
  }
  const server = `https://${host.includes(':') ? `[${host}]` : host}:${port}`;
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
  const metadata =
    config.getOptional<Record<string, string | undefined>>('authMetadata') ??
    {};
  const provider =
    metadata['kubernetes.io/auth-provider'] ?? config.getString('authProvider');
  const token =
    metadata.serviceAccountToken ?? config.getOptional('serviceAccountToken');
  const ownAccess = () =>
    typeof token === 'string' && token
      ? tokenAccess(endpoint, { token })
      : inClusterAccess();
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
    list: async () =>
      Promise.all(
        (
          config.getOptionalConfigArray('kubernetes.clusterLocatorMethods') ??
          []
        )
          .filter(method => method.getString('type') === 'config')
          .flatMap(method => method.getOptionalConfigArray('clusters') ?? [])
          .map(cluster => toCluster(cluster, plugin)),
      ),
  };
}
