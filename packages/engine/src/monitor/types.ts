import type {
  ClusterObjects,
  Coverage,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { ObservedChange } from '../core/ChangeSource';
import { DeprecatedApi } from '../core/JudgedOutlook';
import { Diagnosis, JudgeOptions, Verdict } from '../core/Verdict';
import { Timings } from '../sources/live/connection/Timings';

/** @public */
export interface LiveOptions extends JudgeOptions {
  /** Read webhook failure counters and calls to deprecated APIs from `/metrics`. Default: true. */
  metrics?: boolean;
  /** Read the end of the log of a pod that an incident points at. */
  podLogs?: boolean;
  /** @internal */
  timings?: Partial<Timings>;
}

/** @public */
export interface WatchOptions extends LiveOptions {
  /**
   * The incidents that an earlier watch left open. They wait out no second
   * grace period, and stay open until the cluster has been read in full.
   */
  openIncidents?: readonly Diagnosis[];
  /** Those of an earlier watch's last verdict, since an API server forgets them when it restarts. */
  deprecatedApis?: readonly DeprecatedApi[];
  /** Every kind is proved current again before its last proof is this old. Default: 90. */
  staleAfterSeconds?: number;
}

/**
 * A cluster as it is now, or why it cannot be read. `observedAt` is by this
 * machine's clock, in ms.
 *
 * @public
 */
export type Reading =
  | {
      verdict: Verdict;
      objects: ClusterObjects;
      observedAt: number;
      /** To the platform, since the last reading. No later one repeats them. */
      changes?: ObservedChange[];
    }
  | { error: string };

/** @public */
export interface ClusterWatch {
  /** When all that the last verdict rests on was last proved current, by this machine's clock, in ms. */
  currentAt(): number | undefined;
  /** Ends every request and timer. No reading follows. */
  stop(): void;
}

/**
 * A Kubernetes List of trimmed objects, with what is needed to judge them later.
 *
 * @public
 */
export interface Snapshot {
  apiVersion: 'v1';
  kind: 'List';
  clusterHealth: {
    version: 1;
    /** By the cluster's clock. */
    capturedAt: string;
    /** The parts of the cluster whose every object is in `items`. */
    read: object[];
    coverage: Coverage[];
    probes: object;
  };
  items: object[];
}
