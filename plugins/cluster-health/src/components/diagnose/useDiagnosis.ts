import { identityApiRef, useApi } from '@backstage/core-plugin-api';
import { useEffect, useRef, useState } from 'react';
import useAsync from 'react-use/esm/useAsync';
import { clusterHealthApiRef } from '../../api/ClusterHealthApi';
import { failureOf } from '../../api/failureOf';
import { keepReport, keptReport, Outcome } from './keptReport';

export interface Input {
  name: string;
  body: Blob;
}

export type Progress =
  | { phase: 'idle' }
  | { phase: 'running'; name: string; sent: number; at: number; of: number }
  /** No input got a diagnosis. */
  | { phase: 'failed'; outcomes: Outcome[] }
  | { phase: 'done'; outcomes: Outcome[]; kept: boolean };

export interface Diagnosis {
  /** Unknown until the tab's kept report has been looked for. */
  progress?: Progress;
  start(inputs: Input[]): Promise<void>;
  /** Cancels the uploads, or forgets their report. */
  reset(): void;
}

/** Has inputs diagnosed, each as a cluster, and one at a time since the backend takes only a few. */
export function useDiagnosis(): Diagnosis {
  const api = useApi(clusterHealthApiRef);
  const identity = useApi(identityApiRef);
  const [progress, setProgress] = useState<Progress>();
  const running = useRef<AbortController>();
  useEffect(() => () => running.current?.abort(), []);

  const { value: user } = useAsync(
    async () => (await identity.getBackstageIdentity()).userEntityRef,
    [identity],
  );
  useEffect(() => {
    if (user === undefined) return;
    const outcomes = keptReport(user);
    setProgress(
      outcomes ? { phase: 'done', outcomes, kept: true } : { phase: 'idle' },
    );
  }, [user]);

  const start = async (inputs: Input[]) => {
    running.current?.abort();
    running.current = new AbortController();
    const { signal } = running.current;
    const outcomes: Outcome[] = [];
    for (const { name, body } of inputs) {
      const onProgress = (sent: number) => {
        const place = { at: outcomes.length + 1, of: inputs.length };
        if (!signal.aborted)
          setProgress({ phase: 'running', name, sent, ...place });
      };
      onProgress(0);
      try {
        const { maxBytes } = await api.getUploadLimits();
        const options = { name, signal, onProgress };
        outcomes.push(
          body.size > maxBytes
            ? { name, maxBytes }
            : { name, result: await api.diagnose(body, options) },
        );
      } catch (error) {
        outcomes.push({ name, failure: failureOf(error) });
      }
      if (signal.aborted) return;
    }
    setProgress(
      outcomes.some(each => 'result' in each)
        ? { phase: 'done', outcomes, kept: keepReport(user!, outcomes) }
        : { phase: 'failed', outcomes },
    );
  };

  return {
    progress,
    start,
    reset: () => {
      running.current?.abort();
      keepReport(user!, undefined);
      setProgress({ phase: 'idle' });
    },
  };
}
