import { MINUTE } from './time';

/** How far back `webhookFailures` go. */
export const FAILURE_WINDOW = 10 * MINUTE;
/** How many failed calls in that time are a fault. */
export const FAILED_CALLS = 3;

/** What a live source measures beside reading objects. Times are the cluster's, in ms. */
export interface Probes {
  /** The checks named by `/readyz?verbose`. */
  readyz?: { passing: readonly string[]; failing: readonly string[] };
  /** Recent reads of one object from etcd and from the API server's cache, oldest first. */
  etcd?: readonly { at: number; storageMs: number; cacheMs: number }[];
  /** How much each webhook's failure counters rose lately, within one API server process. */
  webhookFailures?: readonly {
    webhook: string;
    failedOpen: number;
    failedClosed: number;
    from: number;
    to: number;
  }[];
}
