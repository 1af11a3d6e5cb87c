import { Probes } from '../../../state/Probes';
import { MINUTE } from '../../../util/time';

export const FAILURE_WINDOW = 10 * MINUTE;
const COUNTER =
  /^apiserver_admission_webhook_(fail_open|rejection)_count\{(.*)\} (\S+)/gm;

type Failures = NonNullable<Probes['webhookFailures']>;
type Counts = Map<string, { failedOpen: number; failedClosed: number }>;

interface Sample {
  /** Tells one API server process from another behind a load balancer, or after a restart. */
  process: string;
  at: number;
  counts: Counts;
}

function parseCounts(metrics: string): Counts {
  const counts: Counts = new Map();
  for (const [, counter, labels, value] of metrics.matchAll(COUNTER)) {
    const found = /(?:^|,)name="([^"]+)"/.exec(labels)?.[1];
    // A webhook that turns a request down is working.
    if (
      !found ||
      (counter === 'rejection' &&
        !labels.includes('error_type="calling_webhook_error"'))
    )
      continue;
    // A copy, since a slice would keep megabytes of metrics alive.
    const name = Buffer.from(found).toString();
    const entry = counts.get(name) ?? { failedOpen: 0, failedClosed: 0 };
    entry[counter === 'fail_open' ? 'failedOpen' : 'failedClosed'] +=
      Number(value) || 0;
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

  /** `from` and `to` enclose the samples between which a counter rose. */
  failures(): Failures {
    const rises = new Map<string, Failures[number]>();
    const previous = new Map<string, Sample>();
    for (const sample of this.samples) {
      const before = previous.get(sample.process);
      previous.set(sample.process, sample);
      if (!before) continue;
      for (const [webhook, counts] of sample.counts) {
        // A counter appears with its first failure.
        const rose = (counter: keyof typeof counts) =>
          Math.max(
            0,
            counts[counter] - (before.counts.get(webhook)?.[counter] ?? 0),
          );
        if (!rose('failedOpen') && !rose('failedClosed')) continue;
        const sum = rises.get(webhook);
        rises.set(webhook, {
          webhook,
          failedOpen: (sum?.failedOpen ?? 0) + rose('failedOpen'),
          failedClosed: (sum?.failedClosed ?? 0) + rose('failedClosed'),
          from: Math.min(sum?.from ?? Infinity, before.at),
          to: sample.at,
        });
      }
    }
    return [...rises.values()];
  }
}
