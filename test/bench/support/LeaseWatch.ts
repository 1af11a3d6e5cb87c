import { Knex } from 'knex';
import { Benchmark } from './Benchmark';

/** Looks at the replicas' leases four times a second, from outside them. */
export class LeaseWatch {
  private readonly leastLeftMs = new Map<string, number>();
  private readonly timer: NodeJS.Timeout;

  constructor(database: Knex) {
    this.timer = setInterval(async () => {
      const rows = await database('replicas').catch(() => []);
      for (const { id, expires_at: expiry } of rows) {
        const least = this.leastLeftMs.get(id) ?? Infinity;
        this.leastLeftMs.set(id, Math.min(least, Number(expiry) - Date.now()));
      }
    }, 250);
  }

  /** `killed` replicas are meant to lose theirs. */
  show(bench: Benchmark, killed = 0): void {
    const least = [...this.leastLeftMs.values()].sort((a, b) => a - b)[killed];
    bench.show(
      "Least time left of a replica's lease",
      `${(least / 1000).toFixed(1)} s`,
      { text: 'never lost', met: least > 0 },
    );
  }

  stop(): void {
    clearInterval(this.timer);
  }
}
