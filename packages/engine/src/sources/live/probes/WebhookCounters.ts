import { distinct } from '../../../core/collections';
import { FAILED_CALLS, FAILURE_WINDOW, Probes } from '../../../core/Probes';
import { MINUTE } from '../../../core/time';

/** Shorter than the check's grace period, so that one burst of failures, as in a roll-out, raises nothing. */
const OVER_AFTER = 3 * MINUTE;

const FIELDS = {
  apiserver_admission_webhook_fail_open_count: 'failedOpen',
  apiserver_admission_webhook_rejection_count: 'failedClosed',
  apiserver_admission_webhook_admission_duration_seconds_count: 'calls',
} as const;
/** All that is read of `/metrics`. */
export const METRIC_NAMES = [
  'process_start_time_seconds',
  ...Object.keys(FIELDS),
];
const COUNTER = new RegExp(
  `^(${Object.keys(FIELDS).join('|')})\\{(.*)\\} (\\S+)`,
  'gm',
);

type Failures = NonNullable<Probes['webhookFailures']>;
type Count = Record<(typeof FIELDS)[keyof typeof FIELDS], number>;
type Counts = Map<string, Count>;

/** A counter appears when it first rises. */
const NONE: Count = { failedOpen: 0, failedClosed: 0, calls: 0 };

interface Sample {
  /** Tells one API server process from another behind a load balancer, or after a restart. */
  process: string;
  at: number;
  counts: Counts;
}

function parseCounts(metrics: string): Counts {
  const counts: Counts = new Map();
  for (const [, counter, labels, value] of metrics.matchAll(COUNTER)) {
    const field = FIELDS[counter as keyof typeof FIELDS];
    const found = /(?:^|,)name="([^"]+)"/.exec(labels)?.[1];
    // A webhook that turns a request down is working.
    if (
      !found ||
      (field === 'failedClosed' &&
        !labels.includes('error_type="calling_webhook_error"'))
    )
      continue;
    // A copy, since a slice would keep the whole text alive.
    const name = Buffer.from(found).toString();
    const entry = counts.get(name) ?? { ...NONE };
    entry[field] += Number(value) || 0;
    counts.set(name, entry);
  }
  return counts;
}

/** Turns samples of `/metrics` into how often each webhook failed lately. */
export class WebhookCounters {
  private samples: Sample[] = [];

  /** False if the text is not an API server's metrics. */
  add(metrics: string, at: number): boolean {
    const started = /^process_start_time_seconds (\S+)/m.exec(metrics)?.[1];
    if (!started) return false;
    const sample = {
      process: String(Number(started)),
      at,
      counts: parseCounts(metrics),
    };
    this.samples = [
      ...this.samples.filter(each => at - each.at <= FAILURE_WINDOW),
      sample,
    ];
    return true;
  }

  /** The webhooks that are still failing. `from` and `to` enclose the samples between which a counter rose. */
  failures(): Failures {
    const sums = new Map<string, Failures[number]>();
    for (const {
      webhook,
      failedOpen,
      failedClosed,
      from,
      to,
    } of this.rises()) {
      if (!failedOpen && !failedClosed) continue;
      const sum = sums.get(webhook);
      sums.set(webhook, {
        webhook,
        failedOpen: (sum?.failedOpen ?? 0) + failedOpen,
        failedClosed: (sum?.failedClosed ?? 0) + failedClosed,
        from: Math.min(sum?.from ?? Infinity, from),
        to,
      });
    }
    const latest = this.samples.at(-1)?.at ?? 0;
    return [...sums.values()].filter(each => latest - each.to < OVER_AFTER);
  }

  /** Those of `webhooks` that have failed at some time, and were seen neither to work nor to keep failing. */
  unsettled(webhooks: readonly string[]): string[] {
    const rises = Map.groupBy(this.rises(), each => each.webhook);
    const failed = (count: Count) => count.failedOpen + count.failedClosed;
    return distinct(webhooks).filter(webhook => {
      const seen = rises.get(webhook) ?? [];
      const failures = seen.reduce((sum, each) => sum + failed(each), 0);
      if (failures) return failures < FAILED_CALLS;
      return (
        !seen.some(each => each.calls) &&
        this.samples.some(
          ({ counts }) => failed(counts.get(webhook) ?? NONE) >= FAILED_CALLS,
        )
      );
    });
  }

  /** From each sample to the next of the same process. */
  private rises(): (Count & Failures[number])[] {
    const previous = new Map<string, Sample>();
    return this.samples.flatMap(sample => {
      const before = previous.get(sample.process);
      previous.set(sample.process, sample);
      if (!before) return [];
      return [...sample.counts].map(([webhook, count]) => {
        const earlier = before.counts.get(webhook) ?? NONE;
        const rose = (field: keyof Count) =>
          Math.max(0, count[field] - earlier[field]);
        return {
          webhook,
          failedOpen: rose('failedOpen'),
          failedClosed: rose('failedClosed'),
          calls: rose('calls'),
          from: before.at,
          to: sample.at,
        };
      });
    });
  }
}
