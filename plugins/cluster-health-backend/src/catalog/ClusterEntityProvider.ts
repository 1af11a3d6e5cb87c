import { SchedulerServiceTaskRunner } from '@backstage/backend-plugin-api';
import { ResponseError } from '@backstage/errors';
import {
  EntityProvider,
  EntityProviderConnection,
} from '@backstage/plugin-catalog-node';
import { SummaryReport } from '@cluster-health/backstage-plugin-cluster-health-common';
import { Services } from '../services/Services';
import { clusterEntities, LOCATION } from './clusterEntities';

interface Options extends Pick<Services, 'auth' | 'config' | 'discovery'> {
  runner: SchedulerServiceTaskRunner;
}

/** Registers the monitored clusters in the catalog. While the plugin does not answer, they stay as they are. */
export class ClusterEntityProvider implements EntityProvider {
  constructor(private readonly options: Options) {}

  getProviderName(): string {
    return 'cluster-health';
  }

  connect(connection: EntityProviderConnection): Promise<void> {
    return this.options.runner.run({
      id: 'cluster-health-entities',
      fn: signal => this.refresh(connection, signal),
    });
  }

  private async refresh(
    connection: EntityProviderConnection,
    signal: AbortSignal,
  ): Promise<void> {
    const { config } = this.options;
    const entries = new Map(
      config
        .getOptionalConfigArray('clusterHealth.clusters')
        ?.map(entry => [entry.getString('name'), entry]),
    );
    const { clusters } = await this.fetchClusters(signal);
    const entities = clusterEntities(
      clusters.filter(each => !entries.get(each.name)?.has('entityRef')),
      // Not the report's owner: that may come from this very entity, and would then never change.
      name =>
        entries.get(name)?.getOptionalString('owner') ??
        config.getOptionalString('clusterHealth.entityProvider.owner') ??
        'unknown',
    );
    await connection.applyMutation({
      type: 'full',
      // With a location key, nobody can become a cluster's owner by registering its name later.
      entities: entities.map(entity => ({ entity, locationKey: LOCATION })),
    });
  }

  private async fetchClusters(signal: AbortSignal): Promise<SummaryReport> {
    const { auth, discovery } = this.options;
    const { token } = await auth.getPluginRequestToken({
      onBehalfOf: await auth.getOwnServiceCredentials(),
      targetPluginId: 'cluster-health',
    });
    const response = await fetch(
      `${await discovery.getBaseUrl('cluster-health')}/clusters?view=summary`,
      {
        headers: { authorization: `Bearer ${token}` },
        signal,
      },
    );
    if (!response.ok) throw await ResponseError.fromResponse(response);
    return response.json();
  }
}
