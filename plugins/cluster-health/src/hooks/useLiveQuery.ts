import { useApi, useApiHolder } from '@backstage/core-plugin-api';
import { signalApiRef } from '@backstage/plugin-signals-react';
import { CHANGED_CHANNEL } from '@cluster-health/backstage-plugin-cluster-health-common';
import { hashKey, keepPreviousData } from '@tanstack/react-query';
import { useEffect } from 'react';
import { ClusterHealthApi, clusterHealthApiRef } from '../api/ClusterHealthApi';
import { SECOND } from '../util/durations';
import { Refresher } from '../util/Refresher';
import { Query, useBackendQuery } from './useBackendQuery';

type Read = Extract<keyof ClusterHealthApi, `get${string}`>;
type Answer<M extends Read> = Awaited<ReturnType<ClusterHealthApi[M]>>;

function useLive<M extends Read>(
  method: M,
  args: unknown[],
  placeholderData?: typeof keepPreviousData,
): Query<Answer<M>> {
  const { queries } = useApi(clusterHealthApiRef);
  const signals = useApiHolder().get(signalApiRef);
  const queryKey = [method, ...args];
  const hash = hashKey(queryKey);

  useEffect(() => {
    const filter = {
      predicate: ({ queryHash }: { queryHash: string }) => queryHash === hash,
    };
    const read = () => queries.refetchQueries(filter, { cancelRefetch: false });
    const refresher = new Refresher(async () => {
      // An answer that is on its way may be older than the change.
      if (queries.isFetching(filter)) await read();
      await read();
    });
    const subscription = signals?.subscribe(CHANGED_CHANNEL, () => {
      if (!document.hidden) refresher.request();
    });
    return () => {
      refresher.stop();
      subscription?.unsubscribe();
    };
  }, [queries, signals, hash]);

  return useBackendQuery<Answer<M>>(
    queryKey,
    api => Reflect.apply(api[method], api, args),
    {
      // Polling goes on beside signals, whose connection can drop without a word.
      refetchInterval: 10 * SECOND,
      refetchOnWindowFocus: 'always',
      // A request that hangs, a hidden tab and a laptop's sleep all age the data without a failure.
      staleTime: 25 * SECOND,
      placeholderData,
    },
  );
}

/** Calls one of the API's reads, and again whenever its answer may have changed. */
export function useLiveQuery<M extends Read>(
  method: M,
  ...args: Parameters<ClusterHealthApi[M]>
): Query<Answer<M>> {
  return useLive(method, args);
}

/** The same for a search, an order or a page: the last answer stays until the next has come. */
export function useLiveSearch<M extends Read>(
  method: M,
  ...args: Parameters<ClusterHealthApi[M]>
): Query<Answer<M>> {
  return useLive(method, args, keepPreviousData);
}
