import { useMemo } from 'react';
import { useLiveQuery } from '../../hooks/useLiveQuery';
import { lastKnown } from '../../util/lastKnown';
import { Flags } from '../cluster/ClusterFlags';

/** Has no answer while the fleet is loading. */
export type FlagsOf = (cluster: string) => Flags | undefined;

/**
 * Each cluster's caveats, for a view whose own data has only names, and may be
 * `outdated`. A cluster that is not known to be current counts as stale.
 */
export function useClusterFlags(outdated = false): FlagsOf {
  const fleet = useLiveQuery('getFleet');
  const clusters = useMemo(
    () => new Map(fleet.data?.clusters.map(each => [each.name, each])),
    [fleet.data],
  );
  return name => {
    if (!fleet.data && !fleet.failure) return undefined;
    const cluster = clusters.get(name);
    return cluster
      ? lastKnown(cluster, outdated || Boolean(fleet.outdated))
      : { stale: true };
  };
}
