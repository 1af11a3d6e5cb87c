import type { Coverage } from '@cluster-health/backstage-plugin-cluster-health-common';
import { Probes } from '../../../core/Probes';
import { listed } from '../../../core/prose';
import { Namespace } from '../../../model/kinds/core';
import { ApiClient } from '../connection/ApiClient';
import { asReadError, ReadError } from '../connection/ReadError';
import { jitter, pause } from '../queue/waiting';
import { objectPath } from '../feeds/paths';
import { ownTime } from '../queue/ownTime';
import { DeprecatedApis } from './DeprecatedApis';
import { ServerIdentity } from './ServerIdentity';
import { METRIC_NAMES, WebhookCounters } from './WebhookCounters';

/** Every cluster has it, and it is small. */
const ETCD_PROBE = objectPath(Namespace, 'kube-system');
const ETCD_SAMPLES_KEPT = 5;
/** A read this much slower than the cache's is worth a closer look. Whether it is a fault is for the check. */
const SUSPECT_MS = 200;

const METRICS = '/metrics';
const METRICS_REREADS = 4;
const ONLY_SIGN =
  'A webhook that fails open shows its failures only in /metrics';
const FORBIDDEN = `${ONLY_SIGN}, which is forbidden. Apply deploy/rbac.yaml again, or grant get on that non-resource URL.`;
const SWITCHED_OFF = `${ONLY_SIGN}, and reading that is switched off. Set metrics to true, or leave out --no-metrics.`;

type EtcdSample = NonNullable<Probes['etcd']>[number];

function isSuspect(sample: EtcdSample | undefined): boolean {
  return sample !== undefined && sample.storageMs - sample.cacheMs > SUSPECT_MS;
}

interface Probe {
  path: string;
  run(): Promise<void>;
  /** From the end of one run to the next, as things stand. */
  everyMs(): number;
}

interface ProberOptions {
  metrics: boolean;
  deprecatedApis?: Probes['deprecatedApis'];
  webhooks(): string[];
  leasesProvedAt(): number | undefined;
  onChange(): void;
}

/** Measures what no object shows. A probe that fails keeps its last result, so that no incident ends unseen. */
export class Prober {
  readonly probes: Probes = {};
  private readonly outcomes = new Map<string, Coverage>();
  private readonly counters = new WebhookCounters();
  private readonly deprecated: DeprecatedApis;
  private readonly identity: Probe;
  private readonly notBefore = new Map<string, number>();
  /** When each probe last ended, and its share of jitter. A running one never did. */
  private readonly runs = new Map<string, { at: number; pace: number }>();
  private digest = '';
  private following = false;

  private readonly readyz: Probe = {
    path: '/readyz',
    run: () => this.readReadyz(),
    everyMs: () => {
      const { probe } = this.client.timings;
      if (this.probes.readyz?.failing.length) return probe / 10;
      if (this.hasFailed('/readyz')) return probe / 3;
      // Some lease is renewed every 10 s for as long as etcd takes writes.
      const hushedAt = (this.options.leasesProvedAt() ?? 0) + 0.4 * probe;
      const lastAt = this.runs.get('/readyz')?.at ?? 0;
      return hushedAt > lastAt && hushedAt <= Date.now() ? 0 : probe;
    },
  };

  private readonly etcd: Probe = {
    path: ETCD_PROBE,
    run: () => this.timeEtcd(),
    everyMs: () => {
      const unwell =
        this.hasFailed(ETCD_PROBE) || this.probes.etcd?.some(isSuspect);
      return (unwell ? 1 : 2) * this.client.timings.probe;
    },
  };

  private readonly metrics: Probe = {
    path: METRICS,
    run: () => this.readMetrics(),
    everyMs: () =>
      this.client.timings.metrics /
      (this.probes.webhookFailures?.length ? 2 : 1),
  };

  constructor(
    private readonly client: ApiClient,
    private readonly options: ProberOptions,
  ) {
    this.identity = new ServerIdentity(client, this.probes);
    this.deprecated = new DeprecatedApis(options.deprecatedApis);
    this.probes.deprecatedApis = this.deprecated.all;
    if (!options.metrics) this.leaveWebhooksUnchecked(SWITCHED_OFF);
  }

  /** What only the outlook rests on is no gap: the version and, without webhooks, `/metrics`. */
  get coverage(): Coverage[] {
    return [...this.outcomes.values()].filter(
      ({ kind }) =>
        kind !== this.identity.path &&
        (kind !== METRICS || this.options.webhooks().length),
    );
  }

  /** The API server answers, and says that it cannot reach etcd. */
  get blamesEtcd(): boolean {
    return (
      this.outcomes.get('/readyz')?.state === 'read' &&
      Boolean(this.probes.readyz?.failing.some(name => name.startsWith('etcd')))
    );
  }

  /** Runs the probes that are due. One that hangs holds up no other. */
  async probe(): Promise<void> {
    const due = [this.readyz, this.etcd, this.identity, this.metrics].filter(
      probe => {
        const last = this.runs.get(probe.path);
        const dueAt = last ? last.at + last.pace * probe.everyMs() : 0;
        return (
          Date.now() >= Math.max(dueAt, this.notBefore.get(probe.path) ?? 0) &&
          (probe !== this.metrics || this.options.metrics)
        );
      },
    );
    await Promise.all(due.map(probe => this.run(probe)));
  }

  /** Goes on probing until the client is closed. */
  async follow(): Promise<void> {
    const { closed, timings } = this.client;
    this.following = true;
    while (!closed.aborted) {
      void this.probe();
      await pause(timings.probe / 10, closed);
    }
  }

  /** Brings forward the probes that last failed. */
  retryNow(): void {
    for (const [path, { at }] of this.runs) {
      if (at !== Infinity && this.hasFailed(path)) this.runs.delete(path);
    }
  }

  /**
   * For a cluster that is read once, after `probe`. A counter does not say when it rose, so
   * one that is above zero is read again, and coverage says what stays unknown.
   */
  async observeWebhooks(): Promise<void> {
    if (!this.options.metrics) return;
    const { client, counters } = this;
    const webhooks = this.options.webhooks();
    const isRead = () => this.outcomes.get(METRICS)?.state === 'read';
    for (let again = 0; again < METRICS_REREADS; again++) {
      const unsettled = counters.unsettled(webhooks);
      // If nobody called the webhook in one interval, a few more seldom help.
      const worthWaiting = again
        ? counters.failures().some(each => unsettled.includes(each.webhook))
        : unsettled.length;
      if (!isRead() || !worthWaiting) break;
      await pause(client.timings.patience, client.closed);
      await this.run(this.metrics);
    }
    const unsettled = counters.unsettled(webhooks);
    if (isRead() && unsettled.length) {
      this.leaveWebhooksUnchecked(
        `Calls to ${listed(unsettled)} have failed since the API server started, and too few were made during this reading to tell whether they still do. Diagnose again while making requests that they match, as with kubectl apply --dry-run=server.`,
      );
    }
  }

  private hasFailed(path: string): boolean {
    return this.outcomes.get(path)?.state === 'failed';
  }

  private leaveWebhooksUnchecked(detail: string): void {
    this.outcomes.set(METRICS, {
      kind: METRICS,
      state: 'not-collected',
      detail,
    });
  }

  private async run({ path, run }: Probe): Promise<void> {
    this.runs.set(path, { at: Infinity, pace: 1 });
    await this.attempt(path, run);
    this.runs.set(path, { at: Date.now(), pace: jitter(1) });
    const etcd = this.probes.etcd?.filter(isSuspect);
    const digest = JSON.stringify([{ ...this.probes, etcd }, this.coverage]);
    if (digest === this.digest) return;
    this.digest = digest;
    this.options.onChange();
  }

  private async attempt(
    path: string,
    task: () => Promise<void>,
  ): Promise<void> {
    try {
      await task();
      // The timed read is of an ordinary object, so it is listed only when it fails.
      if (path === ETCD_PROBE) this.outcomes.delete(path);
      else this.outcomes.set(path, { kind: path, state: 'read' });
    } catch (thrown) {
      const error = asReadError(thrown);
      const { status, notFound, retryAfterMs = 0 } = error.details;
      this.notBefore.set(path, Date.now() + retryAfterMs);
      const fix = path === METRICS && error.forbidden && { detail: FORBIDDEN };
      this.outcomes.set(
        path,
        notFound && path !== METRICS
          ? { kind: path, state: 'absent' }
          : { kind: path, ...error.coverage, ...fix },
      );
      // Open watches would sit silent on a dead connection, or outlive revoked credentials.
      const cutOff = status === undefined || status === 401;
      if (path === '/readyz' && cutOff && this.following)
        this.client.reset(error);
    }
  }

  private async readReadyz(): Promise<void> {
    const body = await this.client.text('/readyz?verbose', { accept: [500] });
    const checks = [...body.matchAll(/^\[([+-])\](\S{1,200})/gm)].slice(0, 500);
    const named = (sign: string) =>
      checks.filter(each => each[1] === sign).map(each => each[2]);
    if (checks.length)
      this.probes.readyz = { passing: named('+'), failing: named('-') };
    else if (body.trim() === 'ok') delete this.probes.readyz;
    else
      throw new ReadError('The answer of /readyz names no checks.', {
        status: 500,
      });
  }

  private async timeEtcd(): Promise<void> {
    const fresh = !isSuspect(this.probes.etcd?.at(-1));
    // One slow read proves little, so the first is followed at once by two more.
    for (let count = 0; count < (fresh ? 3 : 1); count++) {
      const sample = await this.sampleEtcd();
      this.probes.etcd = [...(this.probes.etcd ?? []), sample].slice(
        -ETCD_SAMPLES_KEPT,
      );
      if (
        !isSuspect(sample) ||
        sample.storageMs >= this.client.timings.patience
      )
        return;
    }
  }

  /** Both reads run side by side, so that a slow network delays them alike. */
  private async sampleEtcd(): Promise<EtcdSample> {
    const start = ownTime();
    const elapsed = () => Math.round(ownTime() - start);
    const [storageMs, cacheMs] = await Promise.all([
      this.client
        .text(ETCD_PROBE, { accept: [404], impatient: true })
        .then(elapsed, error => {
          // A read that timed out took at least this long.
          if (elapsed() < this.client.timings.patience) throw error;
          return elapsed();
        }),
      this.client
        .text(`${ETCD_PROBE}?resourceVersion=0`, { accept: [404] })
        .then(elapsed),
    ]);
    return { at: this.client.clock.now(), storageMs, cacheMs };
  }

  private async readMetrics(): Promise<void> {
    const { deprecated, probes } = this;
    const lines = await this.client
      .lines(METRICS, [...METRIC_NAMES, ...deprecated.prefixes])
      .catch(error => {
        probes.metricsSince = undefined;
        throw error;
      });
    deprecated.add(lines, this.client.clock.now());
    probes.metricsSince = deprecated.since;
    probes.deprecatedApis = deprecated.all;
    if (!this.counters.add(lines.join('\n'), this.client.clock.now())) {
      throw new ReadError(
        'The answer of /metrics does not say which process it is from.',
      );
    }
    this.probes.webhookFailures = this.counters.failures();
  }
}
