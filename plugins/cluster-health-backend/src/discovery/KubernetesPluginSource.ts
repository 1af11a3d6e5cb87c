import { isWebUrl } from '@cluster-health/engine';
import { z } from 'zod';
import { Services } from '../services/Services';
import { ClusterAccess, ClusterSource, FoundCluster } from './ClusterSource';

const TIMEOUT_MS = 20_000;
const USER_LOGIN_PROVIDERS = ['aks', 'google', 'oidc'];

const clusterList = z.object({
  items: z.array(
    z.object({
      name: z.string(),
      title: z.string().nullish(),
      dashboardUrl: z.string().nullish(),
      authProvider: z.string().nullish(),
    }),
  ),
});

/**
 * The clusters that the stock Kubernetes backend knows, read through its proxy.
 * That reaches every locator and auth strategy of the portal, its own included.
 */
export class KubernetesPluginSource implements ClusterSource {
  readonly id = 'kubernetes-plugin';
  readonly label = 'the Kubernetes backend plugin';
  private answered = false;
  private missing = false;

  constructor(
    private readonly services: Pick<Services, 'auth' | 'config' | 'discovery'>,
  ) {}

  async list(): Promise<FoundCluster[]> {
    const { config, discovery } = this.services;
    if (!config.has('kubernetes')) return [];
    const response = await fetch(
      `${await discovery.getBaseUrl('kubernetes')}/clusters`,
      {
        headers: { authorization: `Bearer ${await this.token()}` },
        signal: AbortSignal.timeout(TIMEOUT_MS),
      },
    );
    const body = await response.text();
    this.answered ||= response.ok;
    this.missing = response.status === 404 && !this.answered;
    // A 404 may also be a gateway's, in a roll-out: it must not remove the clusters of other locators.
    if (this.missing && !this.hasOtherLocators()) return [];
    if (!response.ok) {
      throw new Error(
        this.missing
          ? 'it seems not to be installed'
          : `it answered with status ${response.status}`,
      );
    }
    return Promise.all(
      clusterList.parse(JSON.parse(body)).items.map(async item => ({
        name: item.name,
        info: {
          title: item.title ?? undefined,
          consoleUrl: [item.dashboardUrl ?? ''].find(isWebUrl),
        },
        access: await this.accessTo(item.name, item.authProvider ?? 'unnamed'),
      })),
    );
  }

  async accessTo(
    cluster: string,
    authProvider: string,
  ): Promise<ClusterAccess> {
    if (USER_LOGIN_PROVIDERS.includes(authProvider)) {
      const reason = `Not monitored: the auth provider '${authProvider}' needs a user's own login. Give the cluster a serviceAccountToken under clusterHealth.clusters.`;
      return { type: 'none', reason };
    }
    if (this.missing) {
      const reason = `Not monitored: the auth provider '${authProvider}' needs the Kubernetes backend plugin. Install it, or give the cluster a serviceAccountToken under clusterHealth.clusters.`;
      return { type: 'none', reason };
    }
    const connection = {
      server: `${await this.services.discovery.getBaseUrl('kubernetes')}/proxy`,
      headers: { 'Backstage-Kubernetes-Cluster': cluster },
      holdsBackWatchHeaders: true,
      credentials: async () => ({ token: await this.token() }),
    };
    return { type: 'live', connection };
  }

  private hasOtherLocators(): boolean {
    const methods = this.services.config.getOptionalConfigArray(
      'kubernetes.clusterLocatorMethods',
    );
    return (methods ?? []).some(
      method => method.getString('type') !== 'config',
    );
  }

  private async token(): Promise<string> {
    const { auth } = this.services;
    const onBehalfOf = await auth.getOwnServiceCredentials();
    return (
      await auth.getPluginRequestToken({
        onBehalfOf,
        targetPluginId: 'kubernetes',
      })
    ).token;
  }
}
