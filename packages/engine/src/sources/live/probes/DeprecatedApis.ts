import { compareText } from '../../../core/collections';
import { DeprecatedApi } from '../../../core/JudgedOutlook';
import { DAY, HOUR, SECOND } from '../../../core/time';

const GAUGE = 'apiserver_requested_deprecated_apis{';
const COUNTER = 'apiserver_request_total{';
const REMEMBERED_FOR = 30 * DAY;
const LIMIT = 100;

function labelOf(line: string, name: string): string {
  return new RegExp(`[{,]${name}="([\\w.-]{0,253})"`).exec(line)?.[1] ?? '';
}

function apiOf(line: string): string {
  const parts = ['resource', 'version', 'group'].map(each =>
    labelOf(line, each),
  );
  return parts.filter(Boolean).join('.');
}

/**
 * Remembers which deprecated APIs were called, and when last. The gauge that names them is
 * lost with its process and never falls, so the request counters tell whether calls go on.
 */
export class DeprecatedApis {
  /** When the API server that last answered started, in ms. */
  since?: number;
  private readonly apis: Map<string, DeprecatedApi>;
  /** By process: how often it had served each of them. */
  private readonly totals = new Map<number, Map<string, number>>();

  constructor(remembered: readonly DeprecatedApi[] = []) {
    this.apis = new Map(remembered.map(each => [each.name, each]));
  }

  /** The lines of `/metrics` to read. The counters are many, and mostly of no use. */
  get prefixes(): string[] {
    return this.apis.size ? [GAUGE, COUNTER] : [GAUGE];
  }

  get all(): DeprecatedApi[] {
    return [...this.apis.values()].sort((a, b) => compareText(a.name, b.name));
  }

  add(lines: readonly string[], now: number): void {
    const started = lines.find(each =>
      each.startsWith('process_start_time_seconds '),
    );
    const since = Math.round(Number(started?.split(' ')[1]) * SECOND);
    if (!(since > 0 && since < now + DAY)) return;
    const gauges = lines
      .filter(
        each => each.startsWith(GAUGE) && labelOf(each, 'removed_release'),
      )
      .slice(0, LIMIT);
    const before = this.totals.get(since);
    const totals = new Map<string, number>();
    for (const gauge of gauges) {
      // Copies, since a slice would keep its line alive.
      const [name, removedIn] = structuredClone([
        apiOf(gauge),
        labelOf(gauge, 'removed_release'),
      ]);
      const resource = `,resource="${labelOf(gauge, 'resource')}"`;
      const total = lines
        .filter(
          each =>
            each.includes(resource) &&
            each.startsWith(COUNTER) &&
            apiOf(each) === name,
        )
        .reduce((sum, each) => sum + Number(each.split(' ').at(-1)), 0);
      totals.set(name, total);
      if (total !== before?.get(name))
        this.apis.set(name, { name, removedIn, calledAt: now - (now % HOUR) });
    }
    this.since = since;
    this.totals.delete(since);
    this.totals.set(since, totals);
    for (const process of [...this.totals.keys()].slice(0, -10))
      this.totals.delete(process);
    for (const { name, calledAt } of this.apis.values())
      if (now - calledAt > REMEMBERED_FOR) this.apis.delete(name);
  }
}
