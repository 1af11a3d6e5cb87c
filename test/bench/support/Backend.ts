import type { JsonObject } from '@backstage/types';
import type {
  ClusterSummary,
  Status,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { freePort, Portal } from '@cluster-health/scripts';
import { mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ContextSpec, kubeconfigOf } from '../../lab/kubeconfigOf';
import { compileBackend } from './compileBackend';

export const FLEET_PATH = '/api/cluster-health/clusters?view=summary';
const WAIT_LIMIT_MS = 360_000;

/** What the process has used since it was last asked. */
export interface Usage {
  pid: number;
  seconds: number;
  cpuSeconds: number;
  peakMiB: number;
  delayP99Ms: number;
  delayMaxMs: number;
  /** At the end. */
  rssMiB: number;
  heapMiB: number;
}

/** A kubeconfig must have a context. This one has no server, so it costs nothing. */
const NO_CLUSTER: ContextSpec = { name: 'none', server: '', user: {} };

function kubeconfigFor(contexts: ContextSpec[]): string {
  return kubeconfigOf(...(contexts.length ? contexts : [NO_CLUSTER]));
}

interface Options {
  contexts?: ContextSpec[];
  /** How many its heap limits are to allow for. */
  clusters?: number;
  config?: JsonObject;
  /** Under `clusterHealth`. */
  settings?: JsonObject;
}

/** As a container should be given them. On a bad day a cluster takes over 2 MiB of heap. */
function heapLimitsFor(clusters: number): string {
  return `--max-semi-space-size=32 --max-old-space-size=${512 + 3 * clusters}`;
}

let compiled: Promise<string> | undefined;

/** The demo portal, measured from inside its process, with a guest signed in. */
export class Backend {
  /** Without `contexts` it is idle until `watch` is called. */
  static async start({
    contexts = [],
    clusters = contexts.length,
    config,
    settings,
  }: Options = {}): Promise<Backend> {
    const folder = mkdtempSync(join(tmpdir(), 'cluster-health-bench-'));
    process.once('exit', () =>
      rmSync(folder, { recursive: true, force: true }),
    );
    const kubeconfig = join(folder, 'kubeconfig');
    writeFileSync(kubeconfig, kubeconfigFor(contexts));

    const probePort = await freePort();
    const portal = await Portal.start({
      compiled: await (compiled ??= compileBackend()),
      config: {
        ...config,
        // Otherwise a cluster that is taken away stays listed for a day.
        clusterHealth: { ...settings, kubeconfig, forgetAfterSeconds: 0 },
        auth: {
          providers: { guest: { dangerouslyAllowOutsideDevelopment: true } },
        },
      },
      env: {
        // In development Backstage indents its JSON, which doubles the stock plugin's answers.
        NODE_ENV: 'production',
        NODE_OPTIONS: `${heapLimitsFor(clusters)} ${process.env.NODE_OPTIONS ?? ''} --require "${join(__dirname, 'usageProbe.js')}"`,
        USAGE_PROBE_PORT: String(probePort),
      },
    });
    const session = await (
      await fetch(`${portal.url}/api/auth/guest/refresh`)
    ).json();
    return new Backend(
      portal,
      session.backstageIdentity.token,
      kubeconfig,
      probePort,
    );
  }

  private constructor(
    private readonly portal: Portal,
    readonly token: string,
    private readonly kubeconfig: string,
    private readonly probePort: number,
  ) {}

  get url(): string {
    return this.portal.url;
  }

  /** Replaces its clusters, which it notices by itself. */
  watch(contexts: ContextSpec[]): void {
    writeFileSync(`${this.kubeconfig}.new`, kubeconfigFor(contexts));
    renameSync(`${this.kubeconfig}.new`, this.kubeconfig);
  }

  /** The answer's text. With a body, it is a POST. */
  async request(path: string, body?: unknown): Promise<string> {
    const response = await fetch(`${this.url}${path}`, {
      headers: {
        authorization: `Bearer ${this.token}`,
        'content-type': 'application/json',
      },
      ...(body !== undefined && { method: 'POST', body: JSON.stringify(body) }),
    }).catch(cause => {
      const { output } = this.portal.server;
      throw new Error(`${path} got no answer.\n${output}`, { cause });
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${path}: ${response.status} ${text}`);
    return text;
  }

  async clusters(): Promise<ClusterSummary[]> {
    return JSON.parse(await this.request(FLEET_PATH)).clusters;
  }

  /** Waits a few minutes at most for `count` clusters to show `status`, on current and complete data, and tells how many do. */
  async reach(count: number, status: Status): Promise<number> {
    const deadline = Date.now() + WAIT_LIMIT_MS;
    for (let toldAt = Date.now(); ;) {
      const { length } = (await this.clusters()).filter(
        each => each.status === status && !each.stale && !each.partial,
      );
      if (length >= count || Date.now() > deadline) return length;
      if (Date.now() - toldAt > 30_000) {
        toldAt = Date.now();
        console.error(`${length} of ${count} clusters are ${status} so far`);
      }
      // Seldom enough that asking is a small part of the backend's work.
      await sleep(Math.max(250, 5 * count));
    }
  }

  async until(count: number, status: Status): Promise<void> {
    const reached = await this.reach(count, status);
    if (reached < count)
      throw new Error(
        `Only ${reached} of ${count} clusters became ${status}.\n${this.portal.server.output}`,
      );
  }

  /** With `collected`, garbage is collected after the usage is taken and before the sizes at the end are. */
  async usage({ collected = false } = {}): Promise<Usage> {
    return (
      await fetch(
        `http://127.0.0.1:${this.probePort}/${collected ? 'collected' : ''}`,
      )
    ).json();
  }

  /** Its size at rest, without the garbage of starting. */
  async idle(): Promise<Usage> {
    await sleep(2000);
    await this.usage({ collected: true });
    // Freed pages go back to the system in the background.
    await sleep(1000);
    return this.usage({ collected: true });
  }

  stop(): Promise<void> {
    return this.portal.stop();
  }
}
