import { LoggerService } from '@backstage/backend-plugin-api';
import { Config } from '@backstage/config';
import {
  optionsFor,
  readSettings,
  Settings,
  unknownCheckKeys,
  WatchOptions,
} from '@cluster-health/engine';

export type ClusterEntry = Settings['clusters'][number];

/** The plugin's settings, which follow a config file that is edited while the backend runs. */
export class LiveSettings {
  /** Throws if the config is wrong. A wrong edit later is logged, and changes nothing. */
  static fromConfig(
    config: Config,
    options: { checkIds?: readonly string[]; logger: LoggerService },
  ): LiveSettings {
    const read = (): Settings => {
      const current = readSettings(config.getOptional('clusterHealth'));
      // Ids come and go with releases and modules, so a wrong one must not stop the portal.
      const { checkIds } = options;
      const unknown = checkIds ? unknownCheckKeys(current, checkIds) : [];
      if (checkIds && unknown.length) {
        options.logger.error(
          `Ignoring the config at ${unknown.join(', ')}: there is no such check. There are ${checkIds.toSorted().join(', ')}`,
        );
      }
      return current;
    };
    const settings = new LiveSettings(read());
    config.subscribe?.(() => {
      try {
        settings.current = read();
        settings.entries = undefined;
      } catch (error) {
        options.logger.error(`Keeping the previous settings. ${error}`);
      }
    });
    return settings;
  }

  private entries?: Map<string, ClusterEntry>;

  private constructor(public current: Readonly<Settings>) {}

  get staleAfterMs(): number {
    return this.current.staleAfterSeconds * 1000;
  }

  entryOf(cluster: string): ClusterEntry | undefined {
    this.entries ??= new Map(
      this.current.clusters.map(each => [each.name, each]),
    );
    return this.entries.get(cluster);
  }

  runbookUrlOf(cluster: string, check: string): string | undefined {
    return (
      this.entryOf(cluster)?.checks[check]?.runbookUrl ??
      this.current.checks[check]?.runbookUrl ??
      this.current.resourceChecks.find(each => each.id === check)?.runbookUrl
    );
  }

  watchSettingsOf(cluster: string): WatchOptions {
    const { staleAfterSeconds } = this.current;
    return { ...optionsFor(this.current, cluster), staleAfterSeconds };
  }
}
