import { Query } from '../core/Query';
import { Lease } from '../model/kinds/core';
import { ClusterConnection } from '../sources/live/connection/ClusterConnection';
import { ReadError } from '../sources/live/connection/ReadError';
import { LiveCluster } from '../sources/live/LiveCluster';
import { Examination, examine } from './examine';
import { registryFor } from './registryFor';
import { LiveOptions } from './types';

/** Reads a cluster without watching it. Throws if it cannot be read at all. */
export async function readOnce(
  connection: ClusterConnection,
  options: LiveOptions & { now?: number },
): Promise<Examination & { read: Query[] }> {
  const cluster = new LiveCluster(connection, registryFor(options), options);
  const { client, prober, watched } = cluster;
  try {
    await Promise.all([
      ...watched.all.map(feed => feed.load()),
      prober.probe(),
    ]);
    if (cluster.outage) throw new ReadError(cluster.outage);
    await prober.observeWebhooks();
    // The moment at which the leases were read: at any later one, they would seem to have run out.
    const at =
      options.now ??
      (watched.of(Lease).listedAt ?? Date.now()) + client.clock.offsetMs;
    const examination = await examine(cluster, options, {
      at,
      patienceMs: client.timings.request,
    });
    return { ...examination, read: cluster.read };
  } finally {
    cluster.close();
  }
}
