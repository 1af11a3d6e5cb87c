import { SchedulerServiceTaskRunner } from '@backstage/backend-plugin-api';
import {
  EntityProvider,
  EntityProviderConnection,
} from '@backstage/plugin-catalog-node';
import { SummaryReport } from '@cluster-health/backstage-plugin-cluster-health-common';
import { LiveSettings } from '../config/LiveSettings';
import { callPlugin } from '../services/callPlugin';
import { Services } from '../services/Services';
import { clusterEntities, LOCATION } from './clusterEntities';

interface Options extends Pick<
  Services,
  'auth' | 'config' | 'discovery' | 'logger'
> {
  runner: SchedulerServiceTaskRunner;
}

/** Registers the monitored clusters in the catalog. While the plugin does not answer, they stay as they are. */
export class ClusterEntityProvider implements EntityProvider {
  private settings?: LiveSettings;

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
    // Not at start: the catalog must come up whatever is wrong with this plugin's config.
    const settings = (this.settings ??= LiveSettings.fromConfig(
      this.options.config,
      { logger: this.options.logger },
    ));
    const { clusters } = await callPlugin<SummaryReport>(
      this.options,
      '/clusters?view=summary',
      signal,
    );
    const entities = clusterEntities(
      clusters.filter(each => !settings.entryOf(each.name)?.entityRef),
      // Not the report's owner: that may come from this very entity, and would then never change.
      name =>
        settings.entryOf(name)?.owner ??
        settings.current.entityProvider?.owner ??
        'unknown',
    );
    await connection.applyMutation({
      type: 'full',
      // With a location key, nobody can become a cluster's owner by registering its name later.
      entities: entities.map(entity => ({ entity, locationKey: LOCATION })),
    });
  }
}
