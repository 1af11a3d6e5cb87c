import { keepPreviousData } from '@tanstack/react-query';
import { Query, useBackendQuery } from '../../hooks/useBackendQuery';
import { useSettled } from '../../hooks/useSettled';

/**
 * The names of the clusters that have `words`, or null without words. The
 * backend is asked, since a card has only the worst few incidents, and is asked
 * again whenever the fleet is loaded.
 */
export function useFleetSearch(
  words: string,
  fleetLoadedAt: number | undefined,
): Query<Set<string> | null> {
  const search = useSettled(words);
  const query = useBackendQuery(
    ['fleetSearch', search, search && fleetLoadedAt],
    async api => {
      if (!search) return null;
      const { clusters } = await api.getFleet(search);
      return new Set(clusters.map(each => each.name));
    },
    { placeholderData: keepPreviousData },
  );
  return words ? query : { data: null, retry: query.retry };
}
