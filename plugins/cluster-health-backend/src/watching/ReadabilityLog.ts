import { LoggerService } from '@backstage/backend-plugin-api';

/** Logs one line when a cluster becomes unreadable, and one when it is back. It outlasts restarts of a watch. */
export class ReadabilityLog {
  private readonly unreadable = new Set<string>();

  constructor(private readonly logger: LoggerService) {}

  /** `why` is absent while the cluster can be read. */
  note(cluster: string, why?: string): void {
    if (why === undefined) {
      if (this.unreadable.delete(cluster))
        this.logger.info(`Able to read cluster '${cluster}' again`, {
          cluster,
        });
    } else if (!this.unreadable.has(cluster)) {
      this.unreadable.add(cluster);
      this.logger.warn(
        `Could not read cluster '${cluster}': ${why.replace(/\s+/g, ' ')}`,
        { cluster },
      );
    }
  }

  /** Forgets the clusters that this replica no longer watches. */
  keep(watched: { has(cluster: string): boolean }): void {
    for (const cluster of this.unreadable)
      if (!watched.has(cluster)) this.unreadable.delete(cluster);
  }
}
