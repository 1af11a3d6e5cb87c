import { QueryClient } from '@tanstack/react-query';
import { SECOND } from '../util/durations';

/** The plugin's own cache. Hooks are handed it, so that a portal needs no provider. */
export function createQueryClient(): QueryClient {
  const client = new QueryClient({
    defaultOptions: {
      queries: {
        retry: false,
        // An offline browser must fail and say so, not wait.
        networkMode: 'always',
        staleTime: Infinity,
        refetchOnMount: 'always',
        // So briefly that a page never opens on an outdated answer.
        gcTime: 10 * SECOND,
      },
    },
  });
  client.mount();
  return client;
}
