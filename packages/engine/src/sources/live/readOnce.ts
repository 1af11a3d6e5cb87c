import { Query } from '../../core/Query';
import { Lease } from '../../model/kinds/core';
import { ClusterConnection } from './connection/ClusterConnection';
import { ReadError } from './connection/ReadError';
import { Examination, LiveCluster } from './LiveCluster';
import { LiveOptions } from './types';

/** Reads a cluster without watching it. Throws if it cannot be read at all. */
export async function readOnce(
  connection: ClusterConnection,
  options: LiveOptions & { now?: number },
): Promise<Examination & { read: Query[] }> {
  const cluster = new LiveCluster(connection, options);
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
    const examination = await cluster.examine({
      at,
      patienceMs: client.timings.request,
    });
    return { ...examination, read: cluster.read };
  } finally {
    cluster.close();
  }
}
