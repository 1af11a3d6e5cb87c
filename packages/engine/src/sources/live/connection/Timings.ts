import { MINUTE, SECOND } from '../../../core/time';

/** The API server's cache sends each watch a bookmark once a minute, and up to a tick of its timer late. */
export const BOOKMARK_WITHIN = 63 * SECOND;

/** How long a feed may be silent, so that there is still time to list, judge and store it before its data is stale. */
export function silenceWithin(staleAfterMs: number): number {
  const long = 0.75 * staleAfterMs;
  return long > BOOKMARK_WITHIN
    ? Math.min(long, 150 * SECOND)
    : staleAfterMs / 2;
}

/** Every time-out and interval of the live source, in ms. */
export const DEFAULT_TIMINGS = {
  /** To connect, TLS included, and for the answer to a ping. */
  connect: 10 * SECOND,
  /** For an answer to begin, and again for it to end. */
  request: 30 * SECOND,
  /** Of silence before an HTTP/2 connection is pinged. */
  ping: 5 * SECOND,
  /** The least time between two runs of a credential source. */
  credentialRetry: 5 * SECOND,
  minBackoff: 500,
  maxBackoff: MINUTE,
  /** About how long one watch request lasts. */
  watch: 10 * MINUTE,
  /** Of no proof that a feed is current, before it is listed again. */
  silence: silenceWithin(90 * SECOND),
  /** How long a new watch must hold before it counts as caught up. */
  settle: SECOND,
  /** How long a kind may be behind before the verdict says so. */
  behind: 15 * SECOND,
  /** The same, once a second attempt has failed too. */
  failing: 3 * SECOND,
  /** How long a judgement waits for the reads that it asked for. */
  patience: 5 * SECOND,
  /** Between looks for an API that the cluster lacks, when nothing hints at it. */
  absent: 5 * MINUTE,
  probe: 30 * SECOND,
  /** Between readings of `/metrics`, which is megabytes long. */
  metrics: 2 * MINUTE,
  /** Between lists of a kind that fails silently, while none of it is unwell. */
  poll: 2 * MINUTE,
  /** Between judgements when nothing changes. */
  rejudge: MINUTE,
  /** How long changes are gathered before a judgement. */
  debounce: 100,
};

export type Timings = typeof DEFAULT_TIMINGS;
