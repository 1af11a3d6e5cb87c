import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createSecureServer } from 'node:http2';
import { AddressInfo } from 'node:net';
import type { KubeObject } from '../../lab';
import { Authority } from '../../lab/Authority';
import { ClusterSize } from '../ClusterSize';
import { contentsOf } from '../contents/contentsOf';
import { outageOf, Overlay } from '../contents/outage';
import { Api, Traffic } from './Api';
import { Cluster } from './Cluster';

/** Short, so that changes arrive one by one, as they do from separate servers. */
const TICK_MS = 10;

export interface SimulatorOptions {
  clusters: number;
  size: ClusterSize;
}

export interface SimulatorUsage extends Traffic {
  cpuSeconds: number;
}

export type Commands = Pick<Fleet, keyof Fleet>;

/** Every cluster is served on one port, under a path of its own. */
export class Fleet {
  private readonly clusters = new Map<string, Cluster>();
  private readonly token = randomBytes(16).toString('hex');
  private readonly api = new Api(this.clusters, this.token);
  private outageOf: (repaired: boolean) => Overlay[] = () => [];

  async start({
    clusters,
    size,
  }: SimulatorOptions): Promise<
    { name: string; server: string; caData: string; user: { token: string } }[]
  > {
    const authority = await Authority.create('simulator-ca');
    const contents = await contentsOf(size, authority);
    const made = new Map<boolean, Overlay[]>();
    this.outageOf = repaired => {
      const overlays =
        made.get(repaired) ?? outageOf(contents, size, { repaired });
      made.set(repaired, overlays);
      return overlays;
    };
    for (let index = 0; index < clusters; index++) {
      this.clusters.set(
        `sim-${String(index).padStart(4, '0')}`,
        new Cluster(contents),
      );
    }
    setInterval(() => {
      const now = Date.now();
      this.clusters.forEach(cluster => cluster.churn(now));
    }, TICK_MS);

    const server = createSecureServer(
      {
        ...(await authority.issue('simulator')),
        allowHTTP1: true,
        noDelay: true,
        maxSessionMemory: 1000,
        settings: { maxConcurrentStreams: 100 },
      },
      (request, response) => this.api.handle(request, response),
    );
    await once(
      server.listen({ port: 0, host: '127.0.0.1', backlog: 4096 }),
      'listening',
    );
    const { port } = server.address() as AddressInfo;
    return [...this.clusters.keys()].map(name => ({
      name,
      server: `https://127.0.0.1:${port}/${name}`,
      caData: Buffer.from(authority.cert).toString('base64'),
      user: { token: this.token },
    }));
  }

  put(cluster: string, object: KubeObject): void {
    this.named(cluster).collectionOf(object.kind).write(object);
  }

  delete(cluster: string, object: KubeObject): void {
    this.named(cluster)
      .collectionOf(object.kind)
      .write(object, { deleted: true });
  }

  outage(cluster: string, { repaired }: { repaired: boolean }): void {
    for (const overlay of this.outageOf(repaired))
      this.named(cluster).collectionOf(overlay.series.kind).lay(overlay);
  }

  expireEvents(): void {
    const events = this.outageOf(false).find(
      each => each.series.kind === 'Event',
    )!;
    for (const cluster of this.clusters.values())
      cluster.collectionOf('Event').lay(events, { deleted: true });
  }

  compact(cluster: string): void {
    this.named(cluster).compact();
  }

  usage(): SimulatorUsage {
    const { user, system } = process.cpuUsage();
    return { ...this.api.traffic, cpuSeconds: (user + system) / 1e6 };
  }

  private named(name: string): Cluster {
    const cluster = this.clusters.get(name);
    if (!cluster) throw new Error(`There is no cluster ${name}`);
    return cluster;
  }
}
