import { useApi, useApiHolder } from '@backstage/core-plugin-api';
import { signalApiRef } from '@backstage/plugin-signals-react';
import { CHANGED_CHANNEL } from '@cluster-health/backstage-plugin-cluster-health-common';
import { useEffect, useRef, useState } from 'react';
import { ClusterHealthApi, clusterHealthApiRef } from '../api/ClusterHealthApi';
import { Failure, failureOf } from '../api/failureOf';
import { SECOND } from '../util/durations';
import { Refresher } from '../util/Refresher';

/** Polling goes on beside signals, whose connection can drop without a word. */
const POLL_EVERY = 10 * SECOND;
const OUTDATED_AFTER = 25 * SECOND;

export interface Query<T> {
  /** Stays through a failure that may pass. */
  data?: T;
  loadedAt?: number;
  failure?: Failure;
  /** `data` could not be refreshed, and must not be shown as current. */
  outdated?: boolean;
  retry(): void;
}

type Read = Extract<keyof ClusterHealthApi, `get${string}`>;
type Answer<M extends Read> = Awaited<ReturnType<ClusterHealthApi[M]>>;
type State<T> = Omit<Query<T>, 'retry'> & { key?: string };

function afterFailure<T>(state: State<T>, failure: Failure): State<T> {
  const withdrawn = failure.kind === 'forbidden' || failure.kind === 'notFound';
  return withdrawn
    ? { key: state.key, failure }
    : { ...state, failure, outdated: true };
}

/** Calls one of the API's reads, and again whenever its answer may have changed. */
export function useLiveQuery<M extends Read>(
  method: M,
  ...args: Parameters<ClusterHealthApi[M]>
): Query<Answer<M>> {
  const api = useApi(clusterHealthApiRef);
  const signals = useApiHolder().get(signalApiRef);
  const key = JSON.stringify([method, args]);
  const [state, setState] = useState<State<Answer<M>>>({});
  const retry = useRef(() => {});

  useEffect(() => {
    const [name, values]: [M, unknown[]] = JSON.parse(key);
    let active = true;
    let current: State<Answer<M>> = { key };
    const show = (next: typeof current) => {
      current = next;
      if (active) setState(next);
    };
    const refresher = new Refresher(async () => {
      try {
        const data = await Reflect.apply(api[name], api, values);
        show({ key, data, loadedAt: Date.now() });
      } catch (error) {
        show(afterFailure(current, failureOf(error)));
      }
    });
    const refresh = () => {
      if (document.hidden) return;
      // A request that hangs, a hidden tab and a laptop's sleep all age the data without a failure.
      if (
        current.loadedAt &&
        !current.outdated &&
        Date.now() - current.loadedAt > OUTDATED_AFTER
      ) {
        show({ ...current, outdated: true });
      }
      refresher.request();
    };

    retry.current = refresh;
    refresher.request();
    const poll = setInterval(refresh, POLL_EVERY);
    const subscription = signals?.subscribe(CHANGED_CHANNEL, refresh);
    const stopListening = api.onChange(refresh);
    document.addEventListener('visibilitychange', refresh);
    return () => {
      active = false;
      refresher.stop();
      clearInterval(poll);
      subscription?.unsubscribe();
      stopListening();
      document.removeEventListener('visibilitychange', refresh);
    };
  }, [api, signals, key]);

  return { ...(state.key === key && state), retry: () => retry.current() };
}
