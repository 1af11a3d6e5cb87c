import { Config } from '@backstage/config';
import { ClusterConnection } from '@cluster-health/engine';
import { existsSync } from 'node:fs';
import { isWebUrl } from '../config/values';
import { ClusterAccess, ClusterSource, FoundCluster } from './ClusterSource';
import { KubernetesPluginSource } from './KubernetesPluginSource';
import { tokenAccess } from './tokenAccess';

const POD_ACCOUNT = '/var/run/secrets/kubernetes.io/serviceaccount';

const IN_CLUSTER_URL =
  /^https:\/\/kubernetes\.default(\.svc(\.cluster\.local)?)?(:\d+)?\/?$/;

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
    token: typeof token === 'string' ? token : undefined,
  };
}

function lacksToken(config: Config): boolean {
  const { provider, token } = authOf(config);
  return provider === 'serviceAccount' && !token;
}

/**
 * As in the stock plugin, a service account without a token means the cluster that Backstage runs
 * in, whatever its `url`. Of several, only the `url` can tell which that is: the others have
 * lost their tokens, and must not be shown with its health.
 */
function inClusterAccess(url: string, oneOfSeveral: boolean): ClusterAccess {
  const { KUBERNETES_SERVICE_HOST: host, KUBERNETES_SERVICE_PORT: port = 443 } =
    process.env;
  if (!host || !existsSync(`${POD_ACCOUNT}/token`)) {
    const reason =
      'Not monitored: the cluster has no serviceAccountToken in config, and Backstage does not run in a pod. If the token comes from an environment variable, check that it is set.';
    return { type: 'none', reason };
  }
  if (oneOfSeveral && !IN_CLUSTER_URL.test(url)) {
    const reason =
      'Not monitored: several clusters have no serviceAccountToken in config, and only one can be the cluster that Backstage runs in. Give that one the url https://kubernetes.default.svc, and the others their tokens.';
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
  severalLackTokens: boolean,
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
    token
      ? tokenAccess(endpoint, { token })
      : inClusterAccess(endpoint.server, severalLackTokens);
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
    async list() {
      const clusters = (
        config.getOptionalConfigArray('kubernetes.clusterLocatorMethods') ?? []
      )
        .filter(method => method.getString('type') === 'config')
        .flatMap(method => method.getOptionalConfigArray('clusters') ?? []);
      const severalLackTokens = clusters.filter(lacksToken).length > 1;
      return Promise.all(
        clusters.map(each => toCluster(each, plugin, severalLackTokens)),
      );
    },
  };
}
