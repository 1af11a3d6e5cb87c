import { ClusterStatus } from '@cluster-health/backstage-plugin-cluster-health-common';
import { Knex } from 'knex';
import { SilenceIndex } from './SilenceIndex';
import { SilenceStore } from './SilenceStore';
import { toMark } from './StoredSilence';

/** Resolves to a way of asking whether all of a cluster is silenced. */
export async function markClusters(
  db: Knex,
  now: number,
): Promise<(cluster: string) => Pick<ClusterStatus, 'silenced'>> {
  const silences = new SilenceIndex(
    await new SilenceStore(db).endingAfter(now),
  );
  return cluster => {
    // No matcher but the cluster's fits this.
    const silence = silences.covering({ cluster, check: '' }, now);
    return silence ? { silenced: toMark(silence) } : {};
  };
}
