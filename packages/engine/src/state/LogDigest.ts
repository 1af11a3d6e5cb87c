import type {
  Evidence,
  ObjectRef,
} from '@cluster-health/backstage-plugin-cluster-health-common';

/** What one log says, boiled down. */
export interface LogDigest {
  /** The pod that wrote it; not known for a pasted log. */
  pod?: ObjectRef;
  /** The few lines that best explain a failure of that pod, masked. */
  decisiveLines: Evidence[];
  /** Whether it holds any message, good or bad, that the checks understand. */
  recognised: boolean;
  /** The latest time in it, in ms. */
  endsAt?: number;
}
