import { ObservedChange } from '../core/ChangeSource';
import { Reading, WatchOptions } from './types';

/**
 * The portal's answer to a push.
 *
 * @public
 */
export interface PushReceipt {
  /** Good for the next push only, so that none can be replayed or overtaken. */
  ticket: string;
  /** By the portal's clock, in ms. */
  now: number;
}

/**
 * What a portal tells a cluster that is about to push.
 *
 * @public
 */
export interface PushTerms
  extends
    PushReceipt,
    Pick<
      WatchOptions,
      'openIncidents' | 'deprecatedApis' | 'staleAfterSeconds'
    > {
  /** This cluster's part of the portal's config, as `readJudgeConfig` takes it. */
  clusterHealth: object;
  /** Changes with the settings. */
  revision: string;
  intervalSeconds: number;
  /** Of a push, before compression. */
  maxBytes: number;
}

/**
 * What a cluster sends to a portal that cannot reach it.
 *
 * @public
 */
export interface Push {
  ticket: string;
  /** Of the settings by which the cluster was judged. */
  revision: string;
  readingId: string;
  /** Left out once the portal has it. */
  reading?:
    | Omit<Exclude<Reading, { error: string }>, 'observedAt' | 'changes'>
    | { error: string };
  /** When the reading was last known to be current, by the portal's clock, in ms. */
  observedAt?: number;
  /** Those that the portal is not known to have, 500 at most. */
  changes?: ObservedChange[];
}
