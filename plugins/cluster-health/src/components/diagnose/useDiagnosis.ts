import { useApi } from '@backstage/core-plugin-api';
import type { UploadDiagnosis } from '@cluster-health/backstage-plugin-cluster-health-common';
import { useEffect, useRef, useState } from 'react';
import { clusterHealthApiRef } from '../../api/ClusterHealthApi';
import { Failure, failureOf } from '../../api/failureOf';

type Progress =
  | { phase: 'idle' }
  | { phase: 'running'; name: string; sent: number }
  | { phase: 'failed'; failure: Failure }
  | { phase: 'done'; result: UploadDiagnosis };

export interface Diagnosis {
  progress: Progress;
  start(input: Blob, name: string): Promise<void>;
  /** Cancels the upload, or forgets its report. */
  reset(): void;
}

/** One upload at a time, and its report, which lives only in this page's memory. */
export function useDiagnosis(): Diagnosis {
  const api = useApi(clusterHealthApiRef);
  const [progress, setProgress] = useState<Progress>({ phase: 'idle' });
  const running = useRef<AbortController>();
  useEffect(() => () => running.current?.abort(), []);

  return {
    progress,
    start: async (input, name) => {
      running.current?.abort();
      running.current = new AbortController();
      const { signal } = running.current;
      const show = (next: Progress) => {
        if (!signal.aborted) setProgress(next);
      };
      const onProgress = (sent: number) =>
        show({ phase: 'running', name, sent });
      onProgress(0);
      try {
        show({
          phase: 'done',
          result: await api.diagnose(input, { name, signal, onProgress }),
        });
      } catch (error) {
        show({ phase: 'failed', failure: failureOf(error) });
      }
    },
    reset: () => {
      running.current?.abort();
      setProgress({ phase: 'idle' });
    },
  };
}
