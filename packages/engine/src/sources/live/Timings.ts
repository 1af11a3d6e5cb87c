import { MINUTE, SECOND } from '../../util/time';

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
  /** Of silence before a watch that has been sending bookmarks is given up. */
  bookmark: 150 * SECOND,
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
  /** Between judgements when nothing changes. */
  rejudge: MINUTE,
  /** How long changes are gathered before a judgement. */
  debounce: 100,
};

export type Timings = typeof DEFAULT_TIMINGS;
