import type { Coverage } from '@cluster-health/backstage-plugin-cluster-health-common';
import { Probes } from '../../../state/Probes';
import { ApiClient } from '../connection/ApiClient';
import { asReadError, ReadError } from '../connection/ReadError';
import { objectPath } from '../feeds/paths';
import { jitter, pause } from '../waiting';
import { WebhookCounters } from './WebhookCounters';

/** Every cluster has it, and it is small. */
const ETCD_PROBE = objectPath('Namespace', 'kube-system');
const ETCD_SAMPLES_KEPT = 5;
/** A read this much slower than the cache's is worth a closer look. Whether it is a fault is for the check. */
const SUSPECT_MS = 200;

type EtcdSample = NonNullable<Probes['etcd']>[number];

function isSuspect(sample: EtcdSample | undefined): boolean {
  return sample !== undefined && sample.storageMs - sample.cacheMs > SUSPECT_MS;
}

/** Measures what no object shows. A probe that fails keeps its last result, so that no incident ends unseen. */
export class Prober {
  readonly probes: Probes = {};
  readonly coverage = new Map<string, Coverage>();
  private readonly counters = new WebhookCounters();
  private readonly notBefore = new Map<string, number>();
  private interruption = new AbortController();
  private following = false;

  constructor(
    private readonly client: ApiClient,
    private readonly options: { metrics?: boolean; onChange(): void },
  ) {}

  /** The API server answers, and says that it cannot reach etcd. */
  get blamesEtcd(): boolean {
    return (
      this.coverage.get('/readyz')?.state === 'read' &&
      Boolean(this.probes.readyz?.failing.some(name => name.startsWith('etcd')))
    );
  }

  /** Runs each probe once; without `costly`, only `/readyz` and what looked wrong last time. */
  async probe({ costly }: { costly: boolean }): Promise<void> {
    const digest = () =>
      JSON.stringify([
        {
          ...this.probes,
          etcd: this.probes.etcd
            ?.map(each => isSuspect(each) && each)
            .filter(Boolean),
        },
        [...this.coverage],
      ]);
    let before = digest();
    const run = async (path: string, task: () => Promise<void>) => {
      const failed = this.coverage.get(path)?.state === 'failed';
      const due =
        costly ||
        failed ||
        path === '/readyz' ||
        (path === ETCD_PROBE && this.probes.etcd?.some(isSuspect));
      if (!due || Date.now() < (this.notBefore.get(path) ?? 0)) return;
      await this.attempt(path, task);
      if (digest() === before) return;
      before = digest();
      this.options.onChange();
    };
    await Promise.all([
      run('/readyz', () => this.readReadyz()),
      run(ETCD_PROBE, () => this.timeEtcd()),
      this.options.metrics && run('/metrics', () => this.readMetrics()),
    ]);
  }

  /** Goes on probing until the client is closed. */
  async follow(): Promise<void> {
    const { closed, timings } = this.client;
    this.following = true;
    closed.addEventListener('abort', () => this.retryNow());
    for (let round = 1; !closed.aborted; round++) {
      const unwell =
        this.probes.readyz?.failing.length ||
        this.coverage.get('/readyz')?.state === 'failed';
      await pause(
        jitter(timings.probe) / (unwell ? 3 : 1),
        this.interruption.signal,
      );
      this.interruption = new AbortController();
      if (!closed.aborted) await this.probe({ costly: round % 2 === 0 });
    }
  }

  retryNow(): void {
    this.interruption.abort();
  }

  private async attempt(
    path: string,
    task: () => Promise<void>,
  ): Promise<void> {
    try {
      await task();
      // The timed read is of an ordinary object, so it is listed only when it fails.
      if (path === ETCD_PROBE) this.coverage.delete(path);
      else this.coverage.set(path, { kind: path, state: 'read' });
    } catch (thrown) {
      const error = asReadError(thrown);
      const { status, notFound, retryAfterMs = 0 } = error.details;
      this.notBefore.set(path, Date.now() + retryAfterMs);
      this.coverage.set(
        path,
        notFound
          ? { kind: path, state: 'absent' }
          : { kind: path, ...error.coverage },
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

  /** Both reads run side by side, so that a slow network or a busy process delays them alike. */
  private async sampleEtcd(): Promise<EtcdSample> {
    const start = performance.now();
    const elapsed = () => Math.round(performance.now() - start);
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
    if (
      !this.counters.add(
        await this.client.text('/metrics'),
        this.client.clock.now(),
      )
    ) {
      throw new ReadError(
        'The answer of /metrics does not say which process it is from.',
      );
    }
    this.probes.webhookFailures = this.counters.failures();
  }
}
