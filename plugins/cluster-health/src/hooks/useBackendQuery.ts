import { useApi } from '@backstage/core-plugin-api';
import { useQuery, UseQueryOptions } from '@tanstack/react-query';
import { useRef } from 'react';
import { ClusterHealthApi, clusterHealthApiRef } from '../api/ClusterHealthApi';
import { Failure, failureOf } from '../api/failureOf';

export interface Query<T> {
  /** Stays through a failure that may pass. */
  data?: T;
  loadedAt?: number;
  failure?: Failure;
  /** `data` could not be refreshed, and must not be shown as current. */
  outdated?: boolean;
  /** `data` answers the previous question, until the new answer comes. */
  previous?: boolean;
  retry(): void;
}

/** A refusal is an answer, and replaces the data that the reader may no longer see. */
type Outcome<T> = { data: T } | { refusal: Failure };

/** Reads from the backend through TanStack Query. Without `options`, it reads once. */
export function useBackendQuery<T>(
  queryKey: unknown[],
  read: (api: ClusterHealthApi) => Promise<T>,
  options?: Partial<UseQueryOptions<Outcome<T>>>,
): Query<T> {
  const api = useApi(clusterHealthApiRef);
  const query = useQuery<Outcome<T>>(
    {
      queryKey,
      queryFn: async () => {
        try {
          return { data: await read(api) };
        } catch (error) {
          const refusal = failureOf(error);
          if (refusal.kind !== 'forbidden' && refusal.kind !== 'notFound')
            throw error;
          return { refusal };
        }
      },
      ...options,
    },
    api.queries,
  );
  // While there is no data, each new attempt clears the error, which would make its notice blink.
  const lastError = useRef<Error | null>(null);
  if (query.error || query.data || !query.errorUpdatedAt)
    lastError.current = query.error;
  const failure = lastError.current ? failureOf(lastError.current) : undefined;
  const retry = () => void query.refetch();

  if (!query.data) return { failure, retry };
  if ('refusal' in query.data)
    return { failure: failure ?? query.data.refusal, retry };
  const previous = query.isPlaceholderData;
  return {
    data: query.data.data,
    loadedAt: query.dataUpdatedAt,
    failure,
    outdated: Boolean(failure) || (query.isStale && !previous),
    previous,
    retry,
  };
}
