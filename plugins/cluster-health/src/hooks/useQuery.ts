import useAsyncRetry from 'react-use/esm/useAsyncRetry';
import { failureOf } from '../api/failureOf';
import { Query } from './useLiveQuery';

/** Loads, once, what does not change while it is read. `load` must keep its identity between renders. */
export function useQuery<T>(load: () => Promise<T>): Query<T> {
  const { value, error, loading, retry } = useAsyncRetry(load, [load]);
  return loading
    ? { retry }
    : { data: value, failure: error && failureOf(error), retry };
}
