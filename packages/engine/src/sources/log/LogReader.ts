import type { ObjectRef } from '@cluster-health/backstage-plugin-cluster-health-common';
import { LogDigest } from '../../state/LogDigest';

export interface LogReaderOptions {
  /** The pod that wrote the log. Its digest then only supplies evidence. */
  pod?: ObjectRef;
  /** A time at or soon after the log's end, in ms: klog and journald write no year. */
  referenceTime?: number;
}

/** Boils a log down as it streams past, in bounded memory. Chunks may end anywhere. */
export class LogReader {
  constructor(private readonly options: LogReaderOptions = {}) {}

  write(_chunk: string): void {}

  end(): LogDigest {
    return { pod: this.options.pod, decisiveLines: [], recognised: false };
  }
}
