import { DeprecatedApi } from './JudgedOutlook';
import { MINUTE } from './time';

/** How far back `webhookFailures` go. */
export const FAILURE_WINDOW = 10 * MINUTE;
/** How many failed calls in that time are a fault. */
export const FAILED_CALLS = 3;

export interface Validity {
  notBefore: number;
  notAfter: number;
}

/** What a live source measures beside reading objects. Times are the cluster's, in ms. */
export interface Probes {
  /** A polled kind that was read was listed whole, and its unwell objects are at hand. */
  polled?: boolean;
  /** The API server's `gitVersion`. */
  version?: string;
  /** From the TLS handshake. Of several authorities in the chain, the first to end. */
  certificates?: { serving?: Validity; authority?: Validity };
  /** Of the reader's own credential, unless a login renews it. */
  credential?: Validity & { type: 'token' | 'certificate' };
  /** When the API server whose metrics were last read had started. */
  metricsSince?: number;
  deprecatedApis?: readonly DeprecatedApi[];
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
